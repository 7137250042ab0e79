import {
  createRenderCache,
  errorMessage,
  HistoryError,
  loadCommit,
  type RepositoryReading,
  type Sides,
} from 'api-readiness-engine/internal';
import { loadWorkingTree, readTree } from './inputs';
import { CommandError } from './io';
import type { EstateOptions } from './options';

export interface Trees extends Sides<RepositoryReading[]> {
  /** The commit that the base names. */
  commit: string;
  /** Those that are checked out. Both sides have their present files. */
  submodules: string[];
}

/** Reads the first repository at `base` and as it stands. Any others are the same on both sides. */
export async function readTrees(
  options: EstateOptions & { base: string },
): Promise<Trees> {
  const { base, exclude, repo: [directory, ...others] = [] } = options;
  const current = await loadWorkingTree(directory, options);
  const { commit, files, submodules } = await loadCommit(
    directory,
    base,
    exclude,
  ).catch(error => {
    const remedy = error instanceof HistoryError ? `; ${error.remedy}` : '';
    throw new CommandError(`--base ${base}: ${errorMessage(error)}${remedy}`);
  });
  const filesIn = (folder: string) =>
    current.filter(({ path }) => path.startsWith(`${folder}/`));

  const cache = createRenderCache();
  const after = await readTree(directory, current, options, { cache });
  const before = await readTree(
    directory,
    [...files, ...submodules.flatMap(filesIn)],
    options,
    { cache, commit },
  );
  const rest: RepositoryReading[] = [];
  for (const other of others)
    rest.push(
      await readTree(other, await loadWorkingTree(other, options), options),
    );
  return {
    commit,
    submodules: submodules.filter(folder => filesIn(folder).length > 0),
    before: [before, ...rest],
    after: [after, ...rest],
  };
}
