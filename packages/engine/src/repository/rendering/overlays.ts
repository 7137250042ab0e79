import path from 'node:path/posix';
import { asList, unique } from '../../util/json/values';
import { yieldToEventLoop } from '../../util/runtime/timeSlices';
import {
  estateNamed,
  HOLDS_ESTATES,
  isForTests,
  SHARED_NAME,
  USUAL_NAME,
  type Estates,
} from './estateNames';
import {
  fluxTargetsIn,
  mentionsFlux,
  resourcesOf,
  substitute,
  type Target,
} from './flux';
import { KustomizeJob, kustomizationIn, originOf } from './kustomizeJob';
import type { Results } from './Results';
import type { Runner } from './Runner';
import { foldersAbove, isInside, type Tree } from './Tree';

type Build = Target & { job: KustomizeJob };

/** Maps each overlay's folder to its estate, which need not be a configured one. */
function findOwners(tree: Tree, bases: string[], estates: Estates) {
  const folders = unique(tree.under('.').flatMap(foldersAbove));
  const isListed = (folder: string) =>
    HOLDS_ESTATES.test(path.basename(path.dirname(folder))) &&
    !SHARED_NAME.test(path.basename(folder));
  const clusters = folders
    .filter(isListed)
    .filter(folder => tree.under(folder).some(f => mentionsFlux(tree, f)))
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

/** Renders each estate's overlays, and the shared kustomizations. */
export class Overlays {
  readonly #bases: string[];
  readonly #owners: Map<string, string>;

  constructor(
    private readonly tree: Tree,
    private readonly estates: Estates,
    private readonly runner: Runner,
    private readonly results: Results,
  ) {
    this.#bases = unique(
      tree.under('.').map(file => path.dirname(file)),
    ).filter(folder => kustomizationIn(tree, folder));
    this.#owners = findOwners(tree, this.#bases, estates);
  }

  async render(): Promise<void> {
    const general = this.#bases.filter(
      base => !this.#folderOf(`${base}/.`) && !isForTests(`${base}/`),
    );
    for (const build of await this.#roots(general))
      if (build.job.changesObjects) await this.#run(build);
    for (const estate of this.estates.names)
      for (const build of await this.#buildsOf(estate))
        await this.#run(build, estate);
    await this.#markOwned();
  }

  /** The estate's folder that a file is in. */
  #folderOf(file: string): string | undefined {
    return foldersAbove(file).find(folder => this.#owners.has(folder));
  }

  /** The kustomizations in these folders that none of the others includes. */
  async #roots(bases: string[]): Promise<Build[]> {
    const builds = new Map<string, Build>();
    const included = new Set<string>();
    for (const base of bases) {
      const file = kustomizationIn(this.tree, base) ?? base;
      if (included.has(base)) continue;
      if (this.tree.mappings(file)[0]?.kind === 'Component') continue;
      const entry = { resources: [base] };
      const job = new KustomizeJob(this.tree, entry);
      builds.set(base, { file, entry, job });
      for (const folder of job.folders)
        if (folder !== base) included.add(folder);
      await yieldToEventLoop();
    }
    return [...builds].flatMap(([base, b]) => (included.has(base) ? [] : b));
  }

  async #buildsOf(estate: string): Promise<Build[]> {
    const { tree } = this;
    const folders = unique([
      ...[...this.#owners].flatMap(([f, owner]) => (owner === estate ? f : [])),
      ...this.estates.overlays.flatMap(o =>
        o.estate === estate ? o.path : [],
      ),
    ]);
    const own = await this.#roots(
      this.#bases.filter(base => folders.some(f => isInside(base, f))),
    );
    // A set's loop also visits what is added to it, so Flux is followed to any depth, once.
    const files = new Set([
      ...folders.flatMap(folder => resourcesOf(tree, folder)),
      ...own.flatMap(({ job }) => [...job.resources]),
    ]);
    const applied: Build[] = [];
    for (const file of files) {
      for (const target of fluxTargetsIn(tree, file)) {
        const job = new KustomizeJob(tree, target.entry);
        applied.push({ ...target, job });
        job.resources.forEach(resource => files.add(resource));
        await yieldToEventLoop();
      }
    }
    const covered = new Set(applied.flatMap(({ job }) => [...job.folders]));
    return [
      ...applied,
      ...own.filter(
        ({ entry }) => !covered.has(`${asList(entry.resources)[0]}`),
      ),
    ];
  }

  async #run({ file, job, variables }: Build, estate?: string): Promise<void> {
    const { tree, results } = this;
    const sources = [...job.resources].filter(source => tree.isOurs(source));
    const patches = [...job.patches].filter(patch => tree.isOurs(patch));
    // Patches of a remote base matter only where an estate is known to apply them.
    if (sources.length === 0 && !(estate && patches.length > 0)) return;
    if (job.refusal) {
      results.fail(file, job.refusal, estate, sources);
      return;
    }
    if (!job.changesObjects) {
      for (const source of sources) {
        const written = tree.text(source);
        const text = substitute(written, variables);
        results
          .of(source)
          .outputs.push({ estate, text: text === written ? undefined : text });
      }
      return;
    }
    const outcome = await this.runner.run(job);
    if ('cause' in outcome) {
      results.fail(file, outcome.cause, estate, sources);
      return;
    }
    const documents = Map.groupBy(
      outcome.documents.map(document => substitute(document, variables)),
      document => {
        const origin = originOf(document);
        return origin && tree.has(origin) ? origin : file;
      },
    );
    results.add(estate, sources, documents);
    // A patch is not a manifest by itself, on any estate.
    for (const patch of patches) results.of(patch).isPatch = true;
  }

  /** Marks the files in an estate's folder as that estate's, so that other estates are not expected to have them. */
  async #markOwned(): Promise<void> {
    const { tree, estates, results } = this;
    const owned = Map.groupBy(tree.under('.'), file => this.#folderOf(file));
    const names = unique([...this.#owners.keys()].map(f => path.basename(f)));
    for (const [folder, owner] of this.#owners) {
      let files = (owned.get(folder) ?? []).filter(file => tree.isOurs(file));
      // A repository's only overlay may be for a configured estate under another name, so the files that it adds stay shared.
      if (names.length === 1 && !estates.names.includes(owner)) {
        const builds = await this.#roots(
          this.#bases.filter(base => isInside(base, folder)),
        );
        files = files.filter(f => builds.some(b => b.job.patches.has(f)));
      }
      for (const file of files) results.of(file).estate = owner;
    }
  }
}
