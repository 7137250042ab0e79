// The walk's answer: which files and folders each estate applies.
import type { AppliedFolders } from '../../types';
import { kustomizationIn } from '../kustomizeJob';
import type { Built } from './Builder';
import type { EstateKey, Manifests } from './types';

class Reach {
  readonly files = new Set<string>();
  readonly folders = new Map<
    string,
    AppliedFolders['folders'][number]['takes']
  >();
  /** The folders that a GitOps object names. */
  readonly paths = new Set<string>();
  /** True if a GitOps object applies something of this repository here. */
  hasEntry = false;
  /** True if something that could not be followed may apply more. */
  isUnsure = false;

  add(
    { files, kustomizations }: Pick<Built, 'files' | 'kustomizations'>,
    manifests?: Pick<Manifests, 'tree' | 'folder' | 'isFlat'>,
  ): void {
    for (const file of files) this.files.add(file);
    for (const folder of kustomizations) this.folders.set(folder, 'listed');
    if (!manifests) return;
    const { tree, folder, isFlat } = manifests;
    const origin = tree.originOf(folder);
    if (!isFlat) this.paths.add(origin);
    if (kustomizations.includes(origin) && kustomizationIn(tree, folder))
      return;
    if (!isFlat || !this.folders.has(origin))
      this.folders.set(origin, isFlat ? 'files' : 'tree');
  }
}

export class Reaches {
  readonly #all = new Map<EstateKey, Reach>();

  of(estate: EstateKey): Reach {
    const reach = this.#all.get(estate) ?? new Reach();
    this.#all.set(estate, reach);
    return reach;
  }

  isApplied(file: string): boolean {
    return [...this.#all.values()].some(({ files }) => files.has(file));
  }

  /** Whether Git shows everything that the estate applies from this repository. */
  isComplete(estate: string): boolean {
    const { hasEntry, isUnsure } = this.of(estate);
    return hasEntry && !isUnsure && !this.of(undefined).isUnsure;
  }

  #others(estate: string): Reach[] {
    return [...this.#all].flatMap(([key, reach]) =>
      key && key !== estate && reach.hasEntry ? reach : [],
    );
  }

  /** The files that only other estates apply. One that no estate applies may be installed by other means. */
  leftOutOf(estate: string): Set<string> {
    const own = [this.of(estate), this.of(undefined)];
    const others = this.isComplete(estate) ? this.#others(estate) : [];
    return new Set(
      others
        .flatMap(({ files }) => [...files])
        .filter(file => !own.some(({ files }) => files.has(file))),
    );
  }

  foldersOf(estate: string): AppliedFolders {
    const [own, shared] = [this.of(estate), this.of(undefined)];
    const others = [shared, ...this.#others(estate)];
    return {
      estate,
      folders: [...new Map([...shared.folders, ...own.folders])].map(
        ([path, takes]) => ({
          path,
          takes,
          ...(own.paths.has(path) &&
            !others.some(({ folders }) => folders.has(path)) && {
              isOwn: true,
            }),
        }),
      ),
    };
  }
}
