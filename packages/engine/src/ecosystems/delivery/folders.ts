// Which of the folders that GitOps objects apply decides about a file.
import picomatch from 'picomatch';
import type { FileFilter } from '../../model/deliverers';
import { segmentsOf } from './origins';

interface Folder {
  path: string;
  filter?: FileFilter;
}

export const folderHolds = (folder: string, path: string): boolean => {
  const segments = segmentsOf(path);
  return segmentsOf(folder).every((part, index) => part === segments[index]);
};

/** As in Argo CD, `*` also matches `/`. */
const matches = (file: string, glob: string) =>
  picomatch.isMatch(file, glob.replace(/^\{([^,{}]*)\}$/, '$1'), {
    bash: true,
    dot: true,
    nonegate: true,
    noextglob: true,
  });

/** The setting by which a folder's GitOps object skips a file in that folder. */
export function skippedBy(
  { path, filter: { isFlat, include, exclude } = {} }: Folder,
  file: string,
): 'recurse' | 'include' | 'exclude' | undefined {
  const inner = segmentsOf(file).slice(segmentsOf(path).length).join('/');
  if (isFlat && inner.includes('/')) return 'recurse';
  if (exclude && matches(inner, exclude)) return 'exclude';
  return include && !matches(inner, include) ? 'include' : undefined;
}

export function deepest<T extends Folder>(folders: T[]): T[] {
  const byDepth = Map.groupBy(folders, ({ path }) => segmentsOf(path).length);
  return byDepth.get(Math.max(...byDepth.keys())) ?? [];
}

/** The deepest folders that apply a file or, if none does, the deepest that hold it and skip it. */
export function foldersFor<T extends Folder>(folders: T[], file: string): T[] {
  const holding = folders.filter(({ path }) => folderHolds(path, file));
  const applying = holding.filter(folder => !skippedBy(folder, file));
  return deepest(applying.length > 0 ? applying : holding);
}
