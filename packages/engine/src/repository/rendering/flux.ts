import path from 'node:path/posix';
import {
  asList,
  asMapping,
  asMappings,
  asString,
  at,
  type Mapping,
} from '../../util/json/values';
import { kustomizationIn } from './kustomizeJob';
import { foldersAbove, isInside, resolve, type Tree } from './Tree';

const GROUP = 'kustomize.toolkit.fluxcd.io/';

/** Something to build. */
export interface Target {
  /** Where a failure is reported. */
  file: string;
  /** A kustomization whose paths start at the repository's root. */
  entry: Mapping;
  variables?: Mapping;
}

export const mentionsFlux = (tree: Tree, file: string): boolean =>
  /\.ya?ml$/i.test(file) && tree.text(file).includes(GROUP);

/** For a folder with no kustomization, Flux takes each manifest, and each folder that has one. */
export function resourcesOf(tree: Tree, folder: string): string[] {
  if (kustomizationIn(tree, folder)) return [folder];
  const found = tree.under(folder).flatMap(file => {
    const base = foldersAbove(file).findLast(
      above => isInside(above, folder) && kustomizationIn(tree, above),
    );
    const isManifest =
      /\.ya?ml$/i.test(file) &&
      /^(?:\{| {0,4}")?"?apiVersion\b/m.test(tree.text(file));
    return base ?? (isManifest ? file : []);
  });
  return [...new Set(found)];
}

/** What the Flux Kustomizations in a file apply from this repository. */
export function fluxTargetsIn(tree: Tree, file: string): Target[] {
  if (!mentionsFlux(tree, file)) return [];
  return tree.mappings(file).flatMap(({ apiVersion, kind, spec: written }) => {
    if (kind !== 'Kustomization' || !String(apiVersion).startsWith(GROUP))
      return [];
    const spec = asMapping(written);
    const folder = resolve('.', asString(spec.path) ?? '.');
    // Any source could match the root path, so there only Flux's bootstrap source counts as this repository.
    const isOurs =
      folder !== '.' || at(spec, 'sourceRef', 'name') === 'flux-system';
    if (!isOurs || !tree.isFolder(folder)) return [];
    const entry = {
      resources: resourcesOf(tree, folder),
      components: asList(spec.components).map(c => path.join(folder, `${c}`)),
      patches: asMappings(spec.patches).map(({ patch, target }) => ({
        patch,
        target,
      })),
      images: asList(spec.images),
    };
    const variables = asMapping(at(spec, 'postBuild', 'substitute'));
    return { file, entry, variables };
  });
}

/** Substitutes each `${name}` and `${name:=default}` that `postBuild.substitute` defines. */
export const substitute = (text: string, variables: Mapping = {}): string =>
  text.replace(/(?<!\$)\$\{(\w+)(?::[=-][^}\n]{0,200})?\}/g, (found, name) =>
    Object.hasOwn(variables, name) ? String(variables[name]) : found,
  );
