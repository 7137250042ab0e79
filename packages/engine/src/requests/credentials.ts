import type { PreflightReason } from 'backstage-plugin-api-readiness-common';
import { holdsSecret, type Redactor } from '../redaction/redact';
import { asMapping } from '../json/values';
import { refusal, type Path } from './schema';

const MESSAGE =
  'This holds a credential, and a request ends up in Git. Keep it in your secret store, and refer to it by name.';

/** Looks in every key and value, whether the schema knows it or not. */
export function findCredentials(
  value: unknown,
  redact: Redactor,
  path: Path = [],
): PreflightReason[] {
  if (typeof value === 'string')
    return holdsSecret(value, redact)
      ? [refusal('credential-literal', path, MESSAGE)]
      : [];
  if (Array.isArray(value))
    return value.flatMap((item, index) =>
      findCredentials(item, redact, [...path, index]),
    );
  return Object.entries(asMapping(value)).flatMap(([key, item]) =>
    holdsSecret(key, redact)
      ? [refusal('credential-literal', path, MESSAGE)]
      : findCredentials(item, redact, [...path, key]),
  );
}
