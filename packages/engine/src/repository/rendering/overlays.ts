import path from 'node:path/posix';
import { unique } from '../../util/json/values';
import { yieldToEventLoop } from '../../util/runtime/timeSlices';
import type { EstateFolders } from './EstateFolders';
import { isForTests } from './estateNames';
import { Builder } from './gitops/Builder';
import { resourcesOf } from './gitops/folders';
import type { Reaches } from './gitops/Reaches';
import type { Survey } from './gitops/Survey';
import type { EstateKey, Found } from './gitops/types';
import { Walk } from './gitops/Walk';
import {
  includedBy,
  kustomizationAt,
  type Kustomization,
} from './kustomizations';
import { kustomizationIn } from './kustomizeJob';
import { mentionsArgo, mentionsFlux } from './mentions';
import type { Results } from './Results';
import type { Runner } from './Runner';
import { foldersAbove, type Tree } from './Tree';

/** Renders what each estate's entry points lead to, its other overlays, and the shared kustomizations. */
export class Overlays {
  readonly #builder: Builder;
  readonly #walk: Walk;
  /** The folders with a kustomization that each folder holds, at any depth. */
  readonly #basesIn: Map<string, { base: string }[]>;

  constructor(
    private readonly tree: Tree,
    private readonly folders: EstateFolders,
    private readonly survey: Survey,
    runner: Runner,
    private readonly results: Results,
  ) {
    this.#builder = new Builder(runner, results, survey.configMaps);
    this.#walk = new Walk(tree, folders, survey, this.#builder, results);
    this.#basesIn = Map.groupBy(
      folders.bases.flatMap(base =>
        unique([base, ...foldersAbove(base)]).map(folder => ({ folder, base })),
      ),
      ({ folder }) => folder,
    );
  }

  async render(): Promise<Reaches> {
    const { folders } = this;
    const { reaches } = this.#walk;
    const roots = new Map<EstateKey, Kustomization[]>();
    const general = folders.bases.filter(
      base => !folders.folderOf(`${base}/.`) && !isForTests(`${base}/`),
    );
    roots.set(
      undefined,
      (await this.#roots(general)).filter(({ job }) => job.changesObjects),
    );
    const entries: Found[][] = [];
    for (const [estate, own] of folders.byEstate()) {
      const found = await this.#rootsIn(own);
      roots.set(estate, found);
      entries.push(await this.#entriesOf(estate, own, found));
    }
    await this.#follow(entries.flat());

    for (const [estate, own] of roots) {
      const reach = reaches.of(estate);
      for (const { base, file } of own.filter(
        root => !reach.folders.has(root.base),
      )) {
        const built = await this.#build([base], file, estate, true);
        if (estate) reach.add(built);
      }
    }
    await this.#markOwned();
    return reaches;
  }

  #build(
    resources: string[],
    file: string,
    estate: EstateKey,
    isFinal = false,
  ) {
    const isJudged = !estate || this.folders.estates.names.includes(estate);
    return this.#builder.manifests(
      { tree: this.tree, entry: { resources } },
      { file, estate, isJudged, isRecorded: isJudged && isFinal },
    );
  }

  /** The GitOps objects in an estate's folders. */
  async #entriesOf(
    estate: string,
    own: string[],
    roots: Kustomization[],
  ): Promise<Found[]> {
    const { tree } = this;
    const reach = this.#walk.reaches.of(estate);
    const places = [
      ...roots.map(({ base, file }) => ({
        resources: [base],
        file,
        folder: base,
      })),
      ...own.map(folder => ({
        resources: resourcesOf(tree, folder).filter(file => tree.has(file)),
        file: folder,
        folder,
      })),
    ];
    const entries: Found[][] = [];
    for (const { resources, file, folder } of places) {
      const built = await this.#build(resources, file, estate);
      const found = this.#walk.take(built.documents, estate);
      if (found.length === 0) continue;
      entries.push(found);
      reach.isUnsure ||= !!built.isUnsure;
      // What applies the entry point itself is often not in Git.
      if (
        !kustomizationIn(tree, folder) &&
        found.some(({ object }) => object.kind === 'Kustomization')
      )
        reach.add({ files: [], kustomizations: [] }, { tree, folder });
    }
    return entries.flat();
  }

  /** An object that another applies is read from that one's output, where it has its patches and variables. */
  async #follow(entries: Found[]): Promise<void> {
    const { tree, folders, survey } = this;
    const walk = this.#walk;
    await walk.follow(entries.filter(({ file }) => !survey.children.has(file)));

    // Where clusters have Flux folders, a Flux object that none of them reaches is not in use.
    const hasFlux = entries.some(({ file }) => mentionsFlux(tree.text(file)));
    const loose = survey.files.filter(
      file =>
        !folders.folderOf(file) &&
        !isForTests(file) &&
        !walk.reaches.isApplied(file) &&
        !foldersAbove(file).some(above =>
          tree.has(path.join(above, 'Chart.yaml')),
        ) &&
        (!hasFlux || mentionsArgo(tree.text(file))),
    );
    const shared = walk.take(
      new Map(loose.map(file => [file, [tree.text(file)]])),
      undefined,
    );
    await walk.follow(shared.filter(({ file }) => !survey.children.has(file)));
    await walk.follow(
      entries.filter(
        ({ file, estate }) =>
          !walk.reaches.of(estate).files.has(file) && survey.children.has(file),
      ),
    );
  }

  #rootsIn(folders: string[]): Promise<Kustomization[]> {
    const bases = folders.flatMap(folder => this.#basesIn.get(folder) ?? []);
    return this.#roots(unique(bases.map(({ base }) => base)));
  }

  /** The kustomizations in these folders that none of the others includes. */
  async #roots(bases: string[]): Promise<Kustomization[]> {
    const roots: Kustomization[] = [];
    const included = new Set<string>();
    for (const base of bases) {
      const file = kustomizationIn(this.tree, base) ?? base;
      if (included.has(base)) continue;
      if (this.tree.mappings(file)[0]?.kind === 'Component') continue;
      const root = kustomizationAt(this.tree, base);
      roots.push(root);
      includedBy(root).forEach(folder => included.add(folder));
      await yieldToEventLoop();
    }
    return roots.filter(({ base }) => !included.has(base));
  }

  /** Marks the files in an estate's folder as that estate's, so that other estates are not expected to have them. */
  async #markOwned(): Promise<void> {
    const { tree, folders, results } = this;
    const { owners, estates } = folders;
    const owned = Map.groupBy(tree.under('.'), file => folders.folderOf(file));
    const names = unique([...owners.keys()].map(f => path.basename(f)));
    for (const [folder, owner] of owners) {
      let files = (owned.get(folder) ?? []).filter(file => tree.isOurs(file));
      // A repository's only overlay may be for a configured estate under another name, so the files that it adds stay shared.
      if (names.length === 1 && !estates.names.includes(owner)) {
        const builds = await this.#rootsIn([folder]);
        files = files.filter(f => builds.some(b => b.job.patches.has(f)));
      }
      for (const file of files) results.of(file).estate = owner;
    }
  }
}
