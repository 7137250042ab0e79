import { structuredPatch } from 'diff';
import type { Redactor } from '../../util/redaction/redact';

/** Git reads a path with special characters as a C string. A path with spaces needs only the trailing tab. */
const nameOf = (path: string) =>
  /["\\\t\r\n]/.test(path) ? JSON.stringify(path) : path;

function hunksOf(before: string, after: string, context: number): string[] {
  return structuredPatch('', '', before, after, '', '', {
    context,
  }).hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldLines ? oldStart : oldStart - 1},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
}

/**
 * A patch for `git apply`, which keeps every byte. It is undefined if it would have to quote a secret.
 *
 * @param folder - Where the repository is in its checkout: empty, or ending in a slash.
 * @param before - Undefined for a new file.
 */
export function patchOf(
  { folder, path }: { folder: string; path: string },
  before: string | undefined,
  after: string,
  redact: Redactor,
): string | undefined {
  const quoted = (hunks: string[]) =>
    hunks.filter(line => !line.startsWith('@@')).join('\n');
  const [old, next] = [redact(before ?? ''), redact(after)];
  const context = [3, 1].find(
    lines =>
      quoted(hunksOf(before ?? '', after, lines)) ===
      quoted(hunksOf(old, next, lines)),
  );
  if (!context) return undefined;
  const [a, b] = ['a', 'b'].map(side => nameOf(`${side}/${folder}${path}`));
  // With a `diff --git` header, paths are relative to the checkout's root. Without it, to where `git apply` is run.
  const header = [
    `diff --git ${a} ${b}`,
    ...(before === undefined ? ['new file mode 100644'] : []),
  ];
  return [
    ...(folder ? header : []),
    before === undefined ? '--- /dev/null' : `--- ${a}\t`,
    `+++ ${b}\t`,
    ...hunksOf(before ?? '', after, context),
    '',
  ].join('\n');
}
