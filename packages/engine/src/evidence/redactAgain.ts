// Redacts what is already stored, as it would have been had it been read under today's rules.
import { deflateSync, inflateSync } from 'node:zlib';
import { fingerprint } from '../json/fingerprint';
import { mapStrings } from '../json/values';
import { redactSchemas } from '../model/definitions';
import type { ParsedRegister } from '../platform/register/parse';
import type { RepositoryContent } from '../platform/types';
import { redactError, type Redactor } from '../redaction/redact';

/** Names and codes, by which things are found again. They are not redacted when they are read, either. */
const NAMES = new Set(
  'id key api estate namespace name kind group state verdict code effect type repository path subject author requester outcome operation pinnedBy'.split(
    ' ',
  ),
);

/** A time or a hash of ours, which a pattern for numbers may match by chance. */
const OWN_VALUE = /^(?:\d{4}-\d\d-\d\dT[\d:.]+Z|[\da-f]{24}|[\da-f]{40})$/;

/** Redacts each text in a stored value, also those that an assessment keeps compressed. */
export function redactStored<T>(value: T, redact: Redactor): T {
  return mapStrings(value, (text, key = '') => {
    if (NAMES.has(key) || OWN_VALUE.test(text)) return text;
    if (key !== 'packed') return redact(text);
    const before = inflateSync(Buffer.from(text, 'base64')).toString();
    const after = JSON.stringify(redactStored(JSON.parse(before), redact));
    return after === before ? text : deflateSync(after).toString('base64');
  });
}

/** For what an estate or a host said. */
export function redactObserved<T>(value: T, redact: Redactor): T {
  return redactStored(value, text => redactError(text, redact));
}

export function redactRegisters(
  registers: ParsedRegister[],
  redact: Redactor,
): ParsedRegister[] {
  return registers.map(register => ({
    ...register,
    entries: mapStrings(register.entries, redact),
  }));
}

export function redactContent(
  content: RepositoryContent,
  redact: Redactor,
): RepositoryContent {
  const { definitions, compositions, registers } = content;
  return {
    ...redactStored({ ...content, definitions: [], registers: [] }, redact),
    definitions: redactSchemas(definitions, redact),
    compositions,
    registers: redactRegisters(registers, redact),
  };
}

/** A review stays a review of the same thing, which now reads differently in Git's stored copy too. */
export function redactReview<
  T extends {
    content?: Record<string, string>;
    contentHash: string;
    comment?: string;
  },
>(review: T, redact: Redactor): T {
  const content = mapStrings(review.content, text => redact(text));
  return {
    ...review,
    content,
    comment: review.comment && redact(review.comment),
    contentHash:
      review.contentHash === fingerprint(review.content)
        ? fingerprint(content)
        : review.contentHash,
  };
}
