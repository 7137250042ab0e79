import { readFile, stat, type Stats } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import ignore from 'ignore';
import { yieldToEventLoop } from '../util/runtime/timeSlices';
import { decodeFile, type DecodedFile } from '../util/strings/decodeText';
import { errorMessage } from '../util/json/values';
import { FileSelector } from './files';
import { isRegister } from './register/parse';
import type { SourceFile } from './types';

/** Whether Git ignores a file. Undefined if this folder's rules do not match it. */
export type IgnoreRule = (file: string) => boolean | undefined;

/** A file that was found in a folder, and not yet read. */
export interface ListedFile {
  path: string;
  refusal?: string;
  /** Changes whenever the file does. Absent if the file was modified too recently for its times to be reliable. */
  stamp?: string;
}

interface ListOptions {
  withIgnored?: boolean;
  /** Looks for this one file, by the same rules. */
  only?: string;
}

const FILES_AT_ONCE = 64;
/** In milliseconds. The coarsest file systems count time in steps of two seconds. */
const CLOCK_TICK = 2100;
const MAX_IGNORE_BYTES = 256 * 1024;
/** Rules are matched by backtracking, which takes minutes with a dozen wildcards. */
const MAX_WILDCARDS = 4;

/** Reads the `.gitignore` of a folder. The folder's path is empty or ends in a slash. */
export async function readIgnoreRule(
  folder: string,
  size: number,
  read: () => Promise<Uint8Array>,
): Promise<{ rule?: IgnoreRule; problem?: string }> {
  if (size > MAX_IGNORE_BYTES)
    return {
      problem: 'The file is over the limit of 256 KB, so it was not applied.',
    };
  let decoded: DecodedFile;
  try {
    decoded = decodeFile(await read());
  } catch (error) {
    return { problem: `The file was not applied: ${errorMessage(error)}` };
  }
  const lines = decoded.text.split('\n').filter(line => !line.startsWith('#'));
  if (
    lines
      .flatMap(line => line.split('/'))
      .some(name => name.split(/\*+/).length - 1 > MAX_WILDCARDS)
  )
    return {
      problem: `A rule is over the limit of ${MAX_WILDCARDS} wildcards in a name, so the file was not applied.`,
    };
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(
    lines,
  );
  const rule: IgnoreRule = file => {
    const { ignored, unignored } = rules.test(file.slice(folder.length));
    return ignored || unignored ? ignored : undefined;
  };
  const { problem } = decoded;
  return {
    rule,
    problem: problem && `Line ${problem.line}: ${problem.message}`,
  };
}

/** As in Git, the deepest folder with a rule for the file decides. */
export const isIgnored = (file: string, rules: IgnoreRule[]) =>
  rules.map(rule => rule(file)).findLast(said => said !== undefined);

/** The problem to report for a symbolic link, if skipping it hides a file that would have been read. */
async function linkRefusal(
  root: string,
  file: string,
  isWanted: boolean,
): Promise<string | undefined> {
  const target = await fs
    .realpath(path.join(root, file))
    .catch(() => undefined);
  if (!target) return isWanted ? 'This link leads nowhere.' : undefined;
  const relative = path.relative(root, target);
  if (relative.split(path.sep)[0] === '..')
    return isWanted || (await fs.stat(target)).isDirectory()
      ? 'This link leads outside the repository, so it was not followed.'
      : undefined;
  // A target inside the repository is read at its own path, but a register is recognised only by its name.
  return isRegister(file, '') && !isRegister(path.basename(target), '')
    ? 'The register is a link, which is not followed. Put the file itself here.'
    : undefined;
}

export const unreadFile = (file: string, error: unknown): SourceFile => ({
  path: file,
  refusal: `The file could not be read: ${(error as NodeJS.ErrnoException).code ?? errorMessage(error)}.`,
});

/** The callback forms cost half as much as those of `fs/promises`. */
const loadFile = (root: string, file: string) =>
  new Promise<SourceFile>(resolve =>
    readFile(`${root}/${file}`, (error, bytes) =>
      resolve(error ? unreadFile(file, error) : { path: file, bytes }),
    ),
  );

async function inBatches<T, R>(
  items: T[],
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  for (let start = 0; start < items.length; start += FILES_AT_ONCE)
    results.push(
      ...(await Promise.all(
        items.slice(start, start + FILES_AT_ONCE).map(work),
      )),
    );
  return results;
}

const statOf = (file: string) =>
  new Promise<Stats | undefined>(resolve =>
    stat(file, (_, stats) => resolve(stats)),
  );

/** No program can set `ctime`, so it reveals a file that was replaced with an old `mtime`. */
function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats, now: number) {
  // A second edit within the same tick would leave the times as they are.
  const isFresh =
    ctimeMs > now - CLOCK_TICK || Math.abs(now - mtimeMs) < CLOCK_TICK;
  return isFresh ? undefined : `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

/**
 * Finds the files that `loadDirectory` loads, and reads only `.gitignore`.
 *
 * @throws Error if the folder cannot be listed, or is past a limit.
 */
export async function listDirectory(
  directory: string,
  exclude?: readonly string[],
  { withIgnored = false, only }: ListOptions = {},
): Promise<{ root: string; files: ListedFile[] }> {
  const root = await fs.realpath(directory);
  const selector = new FileSelector(exclude);
  const found: ListedFile[] = [];

  async function visit(folder: string, inherited: IgnoreRule[]): Promise<void> {
    const entries = await fs.readdir(path.join(root, folder), {
      withFileTypes: true,
    });
    const hasRules =
      !withIgnored &&
      entries.some(entry => entry.name === '.gitignore' && entry.isFile());
    const rules = [...inherited];
    const rulesFile = path.join(root, folder, '.gitignore');
    const { rule, problem } = hasRules
      ? await readIgnoreRule(folder, (await fs.stat(rulesFile)).size, () =>
          fs.readFile(rulesFile),
        )
      : {};
    if (problem) found.push({ path: `${folder}.gitignore`, refusal: problem });
    if (rule) rules.push(rule);
    for (const [index, entry] of entries.entries()) {
      if (index % FILES_AT_ONCE === 0) await yieldToEventLoop();
      const file = folder + entry.name;
      if (
        (only !== undefined && !`${only}/`.startsWith(`${file}/`)) ||
        selector.excludes(file) ||
        isIgnored(entry.isDirectory() ? `${file}/` : file, rules)
      )
        continue;
      if (entry.isDirectory()) {
        await visit(`${file}/`, rules);
      } else if (entry.isSymbolicLink()) {
        const refusal = await linkRefusal(root, file, selector.wants(file));
        if (refusal) found.push({ path: file, refusal });
      } else if (selector.wants(file)) {
        found.push(
          entry.isFile()
            ? { path: file }
            : {
                path: file,
                refusal: 'This is a pipe or a device, so it was not read.',
              },
        );
      }
    }
  }

  await visit('', []);
  const now = Date.now();
  // Sizes come first, so that a repository past its limits is refused before any of it is read.
  const files = await inBatches(found, async file => {
    if (file.refusal) return file;
    const stats = await statOf(`${root}/${file.path}`);
    return {
      path: file.path,
      refusal: selector.admit(file.path, stats?.size ?? 0),
      stamp: stats && stampOf(stats, now),
    };
  });
  return { root, files };
}

/**
 * Loads a checkout's files, as its Git host would serve them: what Git ignores is left out.
 *
 * @throws Error if the folder cannot be listed, or is past a limit.
 * @public
 */
export async function loadDirectory(
  directory: string,
  exclude?: readonly string[],
  options: { withIgnored?: boolean; only?: string } = {},
): Promise<SourceFile[]> {
  const { root, files } = await listDirectory(directory, exclude, options);
  return inBatches(files, async ({ path: file, refusal }) =>
    refusal ? { path: file, refusal } : loadFile(root, file),
  );
}
