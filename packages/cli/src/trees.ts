import { hash } from 'node:crypto';
import {
  changedSupport,
  createRenderCache,
  notChecked,
  withDropped,
  withUnreadFiles,
  type CompareOptions,
  type RepositoryReading,
  type Sides,
  type SourceFile,
} from 'api-readiness-engine';
import type { Change } from 'backstage-plugin-api-readiness-common/internal';
import { refuseMistakes } from './inputs';
import { CommandError } from './io';
import { loadBase } from './loadBase';
import type { EstateOptions } from './options';
import {
  loadWorkingTree,
  namesOf,
  readRepositories,
  renderTree,
  treeReader,
  withHistory,
} from './repositories';

interface Trees extends Sides<RepositoryReading[]> {
  /** The commit that `--base` resolves to. */
  commit: string;
  /** Changes that report the files which could not be compared. */
  changes: Change[];
  support: CompareOptions['support'];
}

/** The paths of new and edited files. A file that only moved is not included. */
function editedFiles(before: SourceFile[], after: SourceFile[]): string[] {
  const known = new Set(
    before.flatMap(file => ('bytes' in file ? hash('sha256', file.bytes) : [])),
  );
  return after.flatMap(file =>
    'bytes' in file && !known.has(hash('sha256', file.bytes)) ? file.path : [],
  );
}

/** Reads the first repository at `base` and in the working tree. Other repositories are the same on both sides. */
export async function readTrees(
  options: EstateOptions & { base: string },
): Promise<Trees> {
  const { base, exclude, repo: [directory, ...others] = [] } = options;
  const current = await loadWorkingTree(directory, options);
  const { commit, isShallow, files, submodules } = await loadBase(
    directory,
    base,
    exclude,
  );
  const filesIn = (folder: string) =>
    current.filter(({ path }) => path.startsWith(`${folder}/`));
  const old = [...files, ...submodules.flatMap(filesIn)];

  const cache = createRenderCache();
  const rendered = {
    before: await renderTree(directory, old, options, cache),
    after: await renderTree(directory, current, options, cache),
  };
  const readTree = treeReader(directory, options);
  const trees = {
    before: await readTree(rendered.before),
    after: await readTree(rendered.after),
  };
  const rest = await readRepositories(options, {}, others);
  refuseMistakes(
    [trees.after, ...rest].flatMap(
      ({ content }) => content?.registerMistakes ?? [],
    ),
  );
  const usesSince = ({ content }: RepositoryReading) =>
    content?.registers.some(({ entries }) =>
      entries.defects.some(d => d.fixedIn?.since),
    );
  const needsHistory = [trees.after, ...rest].some(usesSince);
  if (isShallow && needsHistory)
    throw new CommandError(
      `--repo ${directory}: the clone is shallow, so the register's "since" cannot tell which pins have a fix. Fetch the whole history, with "git fetch --unshallow" or a clone depth of 0.`,
    );
  // Only `since` makes a verdict depend on history, which is most of the cost of many pins.
  const complete = async (side: keyof Sides, upTo?: string) =>
    needsHistory || usesSince(trees.before)
      ? withHistory(
          trees[side],
          { directory, files: rendered[side], commit: upTo },
          options,
        )
      : trees[side];
  const before = await complete('before', commit);
  const after = await complete('after');

  const unread = withUnreadFiles(
    { before: before.content, after: after.content },
    editedFiles(old, current),
  );
  const { content, changes } = withDropped(
    { before: before.content, after: unread.content },
    rendered,
    namesOf(options),
  );
  const declaring = [
    ...[...content.definitions, ...content.compositions].map(i => i.location),
    ...content.pins,
  ];
  const uncompared = submodules
    .filter(folder =>
      declaring.some(({ path }) => path.startsWith(`${folder}/`)),
    )
    .map(folder =>
      notChecked(`${folder} is a submodule, so its files were not compared.`),
    );
  return {
    commit,
    support: changedSupport(rendered),
    changes: [...unread.changes, ...changes, ...uncompared],
    // If the base's register is invalid, use the new one, so that fixing the register is not blamed
    // for the blocks in it.
    before: [{ ...before, lastGoodRegisters: content.registers }, ...rest],
    after: [{ ...after, content }, ...rest],
  };
}
