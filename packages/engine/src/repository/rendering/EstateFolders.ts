import path from 'node:path/posix';
import { unique } from '../../util/json/values';
import {
  estateNamed,
  HOLDS_ESTATES,
  isForTests,
  SHARED_NAME,
  USUAL_NAME,
  type Estates,
} from './estateNames';
import { basesIn } from './kustomizations';
import { mentionsFlux } from './mentions';
import { foldersAbove, type Tree } from './Tree';

/** Maps each overlay's folder to its estate, which need not be a configured one. */
function findOwners(tree: Tree, bases: string[], estates: Estates) {
  const folders = unique(tree.under('.').flatMap(foldersAbove));
  const isListed = (folder: string) =>
    HOLDS_ESTATES.test(path.basename(path.dirname(folder))) &&
    !SHARED_NAME.test(path.basename(folder));
  const isFlux = (file: string) =>
    /\.ya?ml$/i.test(file) && mentionsFlux(tree.text(file));
  const clusters = folders
    .filter(isListed)
    .filter(folder => tree.under(folder).some(f => isFlux(f)))
    .map(folder => path.basename(folder));
  const withBases = new Set(bases.flatMap(b => [b, ...foldersAbove(b)]));

  const owners = new Map<string, string>();
  for (const folder of folders) {
    const name = path.basename(folder);
    const estate = estateNamed(name, estates);
    const isNamed = estate || USUAL_NAME.test(name) || clusters.includes(name);
    const isOverlay =
      isListed(folder) ||
      (isNamed && withBases.has(folder)) ||
      (estate && foldersAbove(folder).some(isListed));
    if (!isOverlay || isForTests(`${path.dirname(folder)}/`)) continue;
    // For an estate that is not configured, or is configured with another folder, use the folder's path as its name.
    owners.set(folder, estate ?? folder);
  }
  for (const { estate, path: folder } of estates.overlays)
    if (tree.isFolder(folder)) owners.set(folder, estate);
  return owners;
}

/** The folders that are for one estate. */
export class EstateFolders {
  /** Every folder that has a kustomization. */
  readonly bases: string[];
  readonly owners: Map<string, string>;

  constructor(
    tree: Tree,
    readonly estates: Estates,
  ) {
    this.bases = basesIn(tree);
    this.owners = findOwners(tree, this.bases, estates);
  }

  /** The estate's folder that a file is in. */
  folderOf(file: string): string | undefined {
    return foldersAbove(file).find(folder => this.owners.has(folder));
  }

  ownerOf(file: string): string | undefined {
    return this.owners.get(this.folderOf(file) ?? '');
  }

  /** Each estate's folders. Configured estates may share one. */
  byEstate(): Map<string, string[]> {
    const all = [
      ...[...this.owners].map(([folder, estate]) => ({ estate, path: folder })),
      ...this.estates.overlays,
    ];
    return new Map(
      [...Map.groupBy(all, ({ estate }) => estate)].map(([estate, own]) => [
        estate,
        unique(own.map(o => o.path)),
      ]),
    );
  }
}
