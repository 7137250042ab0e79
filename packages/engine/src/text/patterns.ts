import { RE2JS } from 're2js';

const MOST_KEPT = 2000;
const compiled = new Map<string, RE2JS>();

/**
 * A regular expression as Kubernetes reads it: in RE2's syntax, and matched in linear time.
 *
 * @throws Error if RE2 does not accept it.
 */
export function re2(pattern: string): {
  test(text: string): boolean;
  toString(): string;
} {
  if (compiled.size >= MOST_KEPT) compiled.clear();
  const expression = compiled.get(pattern) ?? RE2JS.compile(pattern);
  compiled.set(pattern, expression);
  // Ajv tells patterns apart by their text.
  return { test: text => expression.test(text), toString: () => pattern };
}
