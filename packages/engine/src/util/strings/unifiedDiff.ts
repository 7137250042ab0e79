import { structuredPatch } from 'diff';

const linesOf = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** The hunks of a unified diff, each from its `@@` line. Texts that differ in over 2,000 lines are shown whole. */
export function unifiedDiff(
  before: string,
  after: string,
  { context = 3, firstLine = 1 } = {},
): string {
  const [old, next] = [linesOf(before), linesOf(after)];
  const hunks = structuredPatch('', '', before, after, '', '', {
    context,
    maxEditLength: 2000,
  })?.hunks ?? [
    {
      oldStart: 1,
      oldLines: old.length,
      newStart: 1,
      newLines: next.length,
      lines: [...old.map(line => `-${line}`), ...next.map(line => `+${line}`)],
    },
  ];
  // A hunk without lines is numbered by the line before it.
  const startOf = (start: number, lines: number) =>
    start + firstLine - (lines > 0 ? 1 : 2);
  return hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${startOf(oldStart, oldLines)},${oldLines} +${startOf(newStart, newLines)},${newLines} @@`,
      ...lines.map(line => line.replace(/\r?\n?$/, '')),
    ])
    .join('\n');
}
