import { redactLabelled } from '../../../util/redaction/labels';
import { MARK } from '../../../util/redaction/mark';
import { shorten } from '../../../util/strings/phrases';
import type { Facts } from '../types';

const MAX_VALUE_LENGTH = 512;
const MAX_REASON_LENGTH = 240;

// A log prefix on each line can separate a key's body from the header that identifies it.
const OPAQUE_RUN = /[\w+/=-]{20,}/g;

const looksRandom = (run: string): boolean =>
  (run.match(/[A-Z]/g) ?? []).length > 3 && /[\d+/=]|[A-Z]{3}/.test(run);

/** A value that was redacted or cut short names nothing, so it must stay out of commands and manifests. */
export const isIntact = (value: string): boolean =>
  !value.includes(MARK) && !value.includes('…');

function echoProse(text: string): string {
  const safe = redactLabelled(text, 'any').replace(OPAQUE_RUN, run =>
    looksRandom(run) ? MARK : run,
  );
  return shorten(safe.trim(), MAX_REASON_LENGTH);
}

/** The named groups of a match, cleaned so that they are safe to show. */
export function factsOf(match: RegExpExecArray | null | undefined): Facts {
  const groups: [string, string | undefined][] = Object.entries(
    match?.groups ?? {},
  );
  const facts: Facts = {};
  for (const [key, value] of groups) {
    if (value === undefined || (value === '' && key !== 'apiGroup')) continue;
    facts[key as keyof Facts] =
      key === 'reason' ? echoProse(value) : shorten(value, MAX_VALUE_LENGTH);
  }
  return facts;
}
