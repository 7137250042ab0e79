// Which files of a folder a GitOps tool takes.
import path from 'node:path/posix';
import picomatch from 'picomatch';
import { unique } from '../../../util/json/values';
import { kustomizationIn } from '../kustomizeJob';
import { foldersAbove, isInside, resolve, type Tree } from '../Tree';

const MAX_WILDCARDS = 6;

export const isObjectFile = (tree: Tree, file: string): boolean =>
  /^(?:\{| {0,4}")?"?apiVersion\b/m.test(tree.text(file));

/** Both tools read a path from the source's root, even with a leading slash. */
export const fromRoot = (written: unknown): string =>
  resolve('.', path.join('/', `${written ?? ''}`).slice(1));

/** A glob with many wildcards takes too long to match, so it matches nothing. */
export function globMatcher(
  glob: string,
  options: picomatch.PicomatchOptions = {},
): (file: string) => boolean {
  const isUsable =
    glob !== '' &&
    glob.length < 1000 &&
    glob.split(/\*+/).length <= MAX_WILDCARDS + 1;
  const matches =
    isUsable && picomatch(glob, { dot: true, noext: true, ...options });
  return file => matches && matches(file);
}

/** The folder that holds everything that a glob can match. */
export const baseOf = (glob: string): string =>
  fromRoot(glob.replace(/[^/]*[*?[{].*/s, ''));

export function foldersMatching(
  tree: Tree,
  glob: string,
  options?: picomatch.PicomatchOptions,
): string[] {
  const base = baseOf(glob);
  if (base === glob) return tree.isFolder(glob) ? [glob] : [];
  return unique(tree.under(base).flatMap(foldersAbove))
    .filter(folder => folder !== '.')
    .filter(globMatcher(glob, options));
}

export const filesMatching = (tree: Tree, glob: string): string[] =>
  tree.has(glob) ? [glob] : tree.under(baseOf(glob)).filter(globMatcher(glob));

/** For a folder with no kustomization, Flux takes each manifest, and each folder that has one. */
export function resourcesOf(tree: Tree, folder: string): string[] {
  if (kustomizationIn(tree, folder)) return [folder];
  const found = tree.under(folder).flatMap(file => {
    const base = foldersAbove(file).findLast(
      above => isInside(above, folder) && kustomizationIn(tree, above),
    );
    return (
      base ?? (/\.ya?ml$/i.test(file) && isObjectFile(tree, file) ? file : [])
    );
  });
  return unique(found);
}
