/** What stands where a secret was. */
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
