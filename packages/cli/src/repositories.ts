import fs from 'node:fs';
import path from 'node:path';
import {
  createRedactor,
  createRepositoryReader,
  errorMessage,
  loadDirectory,
  openCheckoutHistory,
  readPinHistories,
  renderRepository,
  type ReadPlan,
  type RenderOptions,
  type RepositoryContent,
  type RepositoryReading,
  type SourceFile,
} from 'api-readiness-engine';
import { CommandError } from './io';
import type { EstateOptions } from './options';

export const namesOf = ({ estate = [], context = [] }: EstateOptions) => [
  ...estate.map(({ name }) => name),
  ...context,
];

export const holds = (directory: string, overlay: { path: string }) =>
  fs.existsSync(path.join(directory, overlay.path));

export function loadWorkingTree(
  directory: string,
  { exclude }: EstateOptions,
): Promise<SourceFile[]> {
  if (!fs.statSync(directory, { throwIfNoEntry: false })?.isDirectory())
    throw new CommandError(`--repo ${directory}: there is no such folder.`);
  return loadDirectory(directory, exclude).catch(error => {
    throw new CommandError(`--repo ${directory}: ${errorMessage(error)}`);
  });
}

export const renderTree = (
  directory: string,
  loaded: SourceFile[],
  options: EstateOptions,
  cache?: RenderOptions['cache'],
): Promise<SourceFile[]> =>
  renderRepository(loaded, namesOf(options), {
    overlays: options.overlay?.filter(overlay => holds(directory, overlay)),
    cache,
  });

type Tree = RepositoryReading & { content: RepositoryContent };

/** Reads the rendered files of one `--repo`, in any of its versions. */
export function treeReader(
  directory: string,
  options: EstateOptions,
): (files: SourceFile[]) => Promise<Tree> {
  const nameOf = (folder: string) => path.basename(path.resolve(folder));
  const namesakes = options.repo?.filter(
    other => nameOf(other) === nameOf(directory),
  );
  const name = namesakes?.length === 1 ? nameOf(directory) : directory;
  const read = createRepositoryReader(name, createRedactor(options.redact));
  return async files => ({
    name,
    content: await read(files),
    readAt: new Date().toISOString(),
  });
}

/** Adds the history of a tree's pins, up to `commit` or else the working tree. */
export async function withHistory(
  tree: Tree,
  {
    directory,
    files,
    commit,
  }: { directory: string; files: SourceFile[]; commit?: string },
  options: EstateOptions,
): Promise<Tree> {
  const { histories } = await readPinHistories({
    pins: tree.content.pins,
    files,
    redact: createRedactor(options.redact),
    open: signal => openCheckoutHistory(directory, { signal, commit }),
  });
  return { ...tree, content: { ...tree.content, pinHistories: histories } };
}

/** What a command can do without. */
export interface Savings {
  skipsHistory?: boolean;
  narrow?(plan: ReadPlan): ReadPlan;
}

export async function readRepositories(
  options: EstateOptions,
  { skipsHistory }: Savings = {},
  directories = options.repo ?? [],
): Promise<RepositoryReading[]> {
  const readings: RepositoryReading[] = [];
  for (const directory of directories) {
    const loaded = await loadWorkingTree(directory, options);
    const files = await renderTree(directory, loaded, options);
    const tree = await treeReader(directory, options)(files);
    readings.push(
      skipsHistory
        ? tree
        : await withHistory(tree, { directory, files }, options),
    );
  }
  return readings;
}
