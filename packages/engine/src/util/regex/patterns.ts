import { LRUCache } from 'lru-cache';
import { RE2JS } from 're2js';
import { LimitError } from '../json/limits';

/** A match is linear in the text, but each character may visit every step of the pattern. */
const MAX_COST = 50_000_000;
const compiled = new LRUCache<string, RE2JS>({
  max: 2000,
  memoMethod: pattern => RE2JS.compile(pattern),
});

/**
 * A regular expression as Kubernetes reads it: in RE2's syntax, and matched in linear time.
 *
 * @throws Error if RE2 does not accept it. `test` throws a LimitError if it would cost too much.
 */
export function re2(pattern: string): {
  test(text: string): boolean;
  toString(): string;
} {
  const expression = compiled.memo(pattern);
  const test = (text: string) => {
    if (expression.programSize() * text.length > MAX_COST)
      throw new LimitError(
        'A pattern costs too much to match on so long a text',
      );
    return expression.test(text);
  };
  // Ajv tells patterns apart by their text.
  return { test, toString: () => pattern };
}

/** Gives the start and the end of every non-empty match. */
export type Matcher = (text: string) => [number, number][];

function asLinear(pattern: string): RE2JS | undefined {
  // RE2 accepts `[]` and `[^]`, but with another meaning than JavaScript's.
  if (/\[\^?\]/.test(pattern)) return undefined;
  try {
    return RE2JS.compile(pattern);
  } catch {
    return undefined;
  }
}

/**
 * A JavaScript regular expression from a user, which is run without backtracking unless it needs
 * what RE2 lacks, such as a lookbehind.
 *
 * @throws SyntaxError if it is not a regular expression.
 */
export function createMatcher(pattern: string): Matcher {
  const native = new RegExp(pattern, 'g');
  const linear = asLinear(pattern);
  if (!linear)
    return text =>
      [...text.matchAll(native)]
        .filter(([match]) => match !== '')
        .map(({ index, 0: match }) => [index, index + match.length]);
  return text => {
    // To RE2, a no-break space is not `\s`.
    const plain = text.replace(/[^\S\t\n\f\r ]/g, ' ');
    if (!linear.test(plain)) return [];
    const matcher = linear.matcher(plain);
    const ranges: [number, number][] = [];
    while (matcher.find())
      if (matcher.start() < matcher.end())
        ranges.push([matcher.start(), matcher.end()]);
    return ranges;
  };
}
