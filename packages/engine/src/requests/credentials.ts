import type { PreflightReason } from 'backstage-plugin-api-readiness-common';
import { isSecretField } from '../redaction/fields';
import { MARK } from '../redaction/mark';
import { holdsSecret, type Redactor } from '../redaction/redact';
import { asMapping, isMapping } from '../json/values';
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
  const mapping = asMapping(value);
  return Object.entries(mapping).flatMap(([key, item]) => {
    if (holdsSecret(key, redact))
      return [refusal('credential-literal', path, MESSAGE)];
    return isSecretField(mapping, key)
      ? [refusal('credential-literal', [...path, key], MESSAGE)]
      : findCredentials(item, redact, [...path, key]);
  });
}

/** The same value, with nothing left in it that a message could quote. */
export function withoutCredentials<T>(value: T, redact: Redactor): T {
  if (typeof value === 'string') return redact(value) as T;
  if (Array.isArray(value))
    return value.map(item => withoutCredentials(item, redact)) as T;
  if (!isMapping(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      isSecretField(value, key) ? MARK : withoutCredentials(item, redact),
    ]),
  ) as T;
}
