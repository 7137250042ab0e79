import { GitCheckout } from './git/GitCheckout';
import { isIgnored, readIgnoreRule, type IgnoreRule } from './directory';
import { FileSelector } from './files';
import type { SourceFile } from './types';

/** Well within what one run of Git may print. */
const BYTES_AT_ONCE = 32 * 1024 * 1024;

interface Entry {
  path: string;
  blob: string;
  size: number;
}

async function resolveRef(git: GitCheckout, ref: string) {
  const commit = await git.resolve(ref);
  const [shallow] = await git.lines('rev-parse', '--is-shallow-repository');
  const isShallow = shallow === 'true';
  if (commit) return { commit, isShallow };
  throw new Error(
    isShallow
      ? 'the clone is shallow, and has no such commit. Fetch the whole history, with "git fetch --unshallow" or a clone depth of 0.'
      : 'there is no such commit. Check its name, and that it has been fetched.',
  );
}

async function listTree(git: GitCheckout, commit: string, only: string) {
  const listing = await git.run([
    '--literal-pathspecs',
    'ls-tree',
    '-rlz',
    commit,
    ...(git.prefix + only ? ['--', git.prefix + only] : []),
  ]);
  return listing
    .toString()
    .split('\0')
    .filter(Boolean)
    .map(row => {
      const tab = row.indexOf('\t');
      const [mode, , blob, size] = row.slice(0, tab).split(/ +/);
      const path = row.slice(tab + 1 + git.prefix.length);
      return { mode, path, blob, size: Number(size) || 0 };
    });
}

function inBatches(entries: Entry[]): Entry[][] {
  let total = 0;
  const batches = Map.groupBy(entries, ({ size }) =>
    Math.floor((total += size) / BYTES_AT_ONCE),
  );
  return [...batches.values()];
}

/** The folders above a file, from the top, each ending in a slash. */
const foldersOf = (file: string) =>
  [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));

/**
 * Loads a folder's files as they are in a commit, choosing them as `loadDirectory` does.
 * It reads Git's objects alone. Links are not followed, and submodules are only named.
 * `only` names one file or folder in it.
 *
 * @throws Error if there is no such commit, or it is past a limit.
 */
export async function loadCommit(
  directory: string,
  ref: string,
  exclude?: readonly string[],
  { withIgnored = false, only = '' } = {},
): Promise<{
  commit: string;
  isShallow: boolean;
  files: SourceFile[];
  submodules: string[];
}> {
  const git = GitCheckout.open(directory);
  const { commit, isShallow } = await resolveRef(git, ref);
  const tree = await listTree(git, commit, only);
  const regular = tree.filter(({ mode }) => mode.startsWith('100'));

  async function read(entries: Entry[]) {
    const contents = await git.readObjects(entries.map(({ blob }) => blob));
    return entries.map(({ path }, index) => {
      const bytes = contents[index];
      if (bytes) return { path, bytes };
      throw new Error(
        `the clone lacks its ${path}. Clone the repository without --filter.`,
      );
    });
  }

  const files: SourceFile[] = [];
  const selector = new FileSelector(exclude);
  const rules = new Map<string, IgnoreRule>();
  for (const entry of withIgnored ? [] : regular) {
    const [, folder] = /^(|.*\/)\.gitignore$/s.exec(entry.path) ?? [];
    if (folder === undefined || (folder && selector.excludes(folder))) continue;
    const { rule, problem } = await readIgnoreRule(
      folder,
      entry.size,
      async () => (await read([entry]))[0].bytes,
    );
    if (rule) rules.set(folder, rule);
    if (problem) files.push({ path: entry.path, refusal: problem });
  }
  const isLeftOut = (file: string) =>
    [...foldersOf(file), file].some(name =>
      isIgnored(
        name,
        ['', ...foldersOf(name.slice(0, -1))].flatMap(
          folder => rules.get(folder) ?? [],
        ),
      ),
    );

  const admitted: Entry[] = [];
  for (const entry of regular) {
    if (!selector.wants(entry.path) || isLeftOut(entry.path)) continue;
    const refusal = selector.admit(entry.path, entry.size);
    if (refusal) files.push({ path: entry.path, refusal });
    else admitted.push(entry);
  }
  for (const batch of inBatches(admitted)) files.push(...(await read(batch)));
  const submodules = tree.filter(({ mode }) => mode === '160000');
  return {
    commit,
    isShallow,
    files,
    submodules: submodules.map(({ path }) => path),
  };
}
