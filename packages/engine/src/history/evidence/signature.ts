import type { Failure } from 'backstage-plugin-api-readiness-common/internal';
import { holdsOn } from '../../repository/register/reach';
import type { Platform } from '../../repository/types';
import { unique } from '../../util/json/values';
import type { Redactor } from '../../util/redaction/redact';
import { errorPattern, GAP } from '../../util/strings/errorPattern';
import { hasSignature, SIGNATURE_GAP } from '../../util/strings/phrases';

/** Shorter endings tend to be the same for many errors: "permission denied". */
const MIN_LENGTH = 120;
const MAX_LENGTH = 400;

/** What a client library adds after any error. */
const ADVICE =
  /\b(?:for (?:more|additional|further) (?:information|details|help)|please (?:see|visit|refer|contact)|see https?:|learn more).*?(?:\. |$)/gim;

/** What is masked or cut, and what a log adds in place of a line break. */
const NOT_QUOTABLE = /\[redacted\]|\[…\]|…|\\+[nrt]|(?<=\s)\|(?=\s)/g;

/** The parts of the error that a retry, or another tenant's request, would repeat. */
function stableRunsOf(
  { message, summary, place, namespace }: Failure,
  mask: Redactor,
): string[] {
  const names = [...place.map(step => step.name), namespace].map(
    name => name && mask(name),
  );
  const text = mask(message ?? summary)
    .replace(ADVICE, GAP)
    .replace(NOT_QUOTABLE, GAP);
  return errorPattern(text, names)
    .split(GAP)
    .map(run =>
      run
        .replace(/\s+/g, ' ')
        .replace(/^[^\p{L}\p{N}]+/u, '')
        .replace(/(?<=[\p{L}\p{N}])[^\p{L}\p{N}]+$/u, ''),
    )
    .filter(run => run.length > 3);
}

/** Ever longer endings, each from the start of a clause or, in a long one, of a word. A wrapped error has its cause at the end. */
function endingsOf(text: string): string[] {
  const startingAfter = (separator: RegExp) =>
    [...text.matchAll(separator)]
      .map(match => text.slice(match.index + match[0].length))
      .reverse()
      .concat(text)
      .filter(({ length }) => length <= MAX_LENGTH)
      .filter(ending => ending.length >= MIN_LENGTH || ending === text);
  const clauses = startingAfter(/[:;,.…] (?=[\p{L}\p{N}])/gu);
  if (clauses.length > 0) return clauses;
  return [...startingAfter(/ (?=[\p{L}\p{N}])/gu), text.slice(-MAX_LENGTH)];
}

const matches = ({ message, summary, warnings }: Failure, signature: string) =>
  [message ?? '', summary, ...warnings.map(event => event.message)].some(text =>
    hasSignature(text, signature),
  );

/** Adds the defects that were recorded after the failure ended. One with an end date counts if it held at the time. */
export function withKnownDefects(
  failure: Failure,
  { apis }: Platform,
): Failure {
  const { api, estate, lastSeen, ongoing, defects } = failure;
  if (ongoing) return failure;
  const later = apis
    .find(({ id }) => id === api)
    ?.registeredDefects.filter(
      defect =>
        defect.signature &&
        holdsOn(defect, estate, new Date(lastSeen)) &&
        matches(failure, defect.signature),
    );
  return {
    ...failure,
    defects: unique([...defects, ...(later ?? []).map(({ id }) => id)]),
  };
}

/** The shortest ending of the error that tells it from the other failures, and how many different errors it still matches. */
export function chooseSignature(
  failure: Failure,
  mask: Redactor,
  others: readonly Failure[],
): { signature: string; alsoMatches: number } {
  const stableTextOf = (one: Failure) =>
    stableRunsOf(one, mask).join(SIGNATURE_GAP);
  const whole = stableTextOf(failure) || mask(failure.summary);
  const endings = endingsOf(whole);
  const rivals = others.filter(
    other => matches(other, endings[0]) && stableTextOf(other) !== whole,
  );
  return endings
    .map(signature => ({
      signature,
      alsoMatches: rivals.filter(other => matches(other, signature)).length,
    }))
    .reduce((best, next) =>
      next.alsoMatches < best.alsoMatches ? next : best,
    );
}
