/** The replacement for a secret. */
export const MARK = '[redacted]';

/** Replaces ranges, which may overlap and come in any order. */
export function maskRanges(
  text: string,
  ranges: (readonly [number, number])[],
): string {
  let result = '';
  let position = 0;
  for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
    if (start >= position) result += text.slice(position, start) + MARK;
    position = Math.max(position, end);
  }
  return result + text.slice(position);
}

/** Whether `hidden` may be `text` with some parts redacted. */
function mayHide(hidden: string, text: string): boolean {
  const [first, ...rest] = hidden.split(MARK);
  const last = rest.pop();
  if (last === undefined) return hidden === text;
  let position = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return (
    text.startsWith(first) &&
    text.endsWith(last) &&
    position <= text.length - last.length
  );
}

/** Whether two texts could be the same original, redacted under different rules. */
export const mayBeSameText = (a: string, b: string): boolean =>
  mayHide(a, b) || mayHide(b, a);
