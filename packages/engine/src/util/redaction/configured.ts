// The operator's configured patterns. They may match anything, so they apply only to free text.
import { createMatcher, type Matcher } from '../regex/patterns';
import { MARK } from './mark';

const MAX_ROUNDS = 4;

const findMarks: Matcher = text =>
  [...text.matchAll(/\[redacted\]/g)].map(({ index }) => [
    index,
    index + MARK.length,
  ]);

/** Adjacent `[redacted]` marks are merged, and a match inside a mark changes nothing. */
function maskMatches(text: string, matchers: Matcher[]): string {
  const matches = matchers.flatMap(find => find(text));
  if (matches.length === 0) return text;
  const ranges = [...matches, ...findMarks(text)].sort(([a], [b]) => a - b);
  let result = '';
  let position = -1;
  for (const [start, end] of ranges) {
    if (start > position)
      result += text.slice(Math.max(position, 0), start) + MARK;
    position = Math.max(position, end);
  }
  return result + text.slice(position);
}

/** A pattern for account numbers would also match inside a digest. */
function maskOutsideDigests(text: string, matchers: Matcher[]): string {
  return text
    .split(/(sha256:[0-9a-f]{12,64})/)
    .map((part, index) => (index % 2 ? part : maskMatches(part, matchers)))
    .join('');
}

const NEAR_CUT = 256;

/** Long text is truncated before the patterns run. They would miss a partial secret, so the text around the cut is masked. */
function maskAroundCut(text: string): string {
  if (text.length > NEAR_CUT && /^\S*…$/.test(text))
    return text.slice(0, -NEAR_CUT) + MARK;
  const cut = text.length >= 8000 ? text.indexOf(' […] ', 3000) : -1;
  return cut < 0
    ? text
    : `${text.slice(0, cut - NEAR_CUT)}${MARK} … ${MARK}${text.slice(cut + NEAR_CUT)}`;
}

/**
 * Makes a function that hides what the patterns match. It is idempotent.
 *
 * @throws SyntaxError if a pattern is not a regular expression.
 */
export function createPatternRedactor(
  patterns: readonly string[],
): (text: string) => string {
  const matchers = patterns.map(createMatcher);
  if (matchers.length === 0) return text => text;
  return original => {
    let text = maskAroundCut(original);
    // A mark makes new word boundaries, and so may make new matches.
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const next = maskOutsideDigests(text, matchers);
      if (next === text) break;
      text = next;
    }
    return text;
  };
}
