import type { Failure } from 'backstage-plugin-api-readiness-common/internal';
import { unique } from '../../util/json/values';
import type { Redactor } from '../../util/redaction/redact';
import {
  escapeRegExp,
  hasSignature,
  SIGNATURE_GAP,
} from '../../util/strings/phrases';
import { GAP, withoutVolatileParts } from '../../util/strings/volatile';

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
  const names = unique(
    [...place.map(step => step.name), namespace].flatMap(name =>
      name ? mask(name).split('.') : [],
    ),
  );
  // A vendor's name for an object is often made of the request's: "search-index-x7k2p".
  const own = new RegExp(
    `(?:^|-)(?:${names.map(escapeRegExp).join('|')})(?:-|$)`,
  );
  const text = mask(message ?? summary);
  const isOwn = (word: string) => names.length > 0 && own.test(word);
  return withoutVolatileParts(
    text.replace(ADVICE, GAP).replace(NOT_QUOTABLE, GAP),
  )
    .replace(/[\w-]+/g, word => (isOwn(word) ? GAP : word))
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

/** The shortest ending of the error that tells it from the other failures, and how many different errors it still matches. */
export function chooseSignature(
  failure: Failure,
  mask: Redactor,
  others: readonly Failure[],
): { signature: string; alsoMatches: number } {
  const stableTextOf = (one: Failure) =>
    stableRunsOf(one, mask).join(SIGNATURE_GAP);
  const matches = ({ message, summary, warnings }: Failure, ending: string) =>
    [message ?? '', summary, ...warnings.map(event => event.message)].some(
      text => hasSignature(text, ending),
    );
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
