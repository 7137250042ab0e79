import path from 'node:path/posix';
import { repositoryKey } from '../../../ecosystems/delivery/origins';
import { asString, at, unique } from '../../../util/json/values';
import { KustomizeJob } from '../kustomizeJob';
import { mentionsGitOps } from '../mentions';
import type { Tree } from '../Tree';
import { sourcesOf } from './application';
import { fromRoot, resourcesOf } from './folders';
import { isTemplate } from './values';

/** Mirrors and forks change a repository's host and owner, and keep its name. */
const nameOf = (url: string) => path.basename(repositoryKey(url));

/** A folder that a GitOps object names. */
interface Reference {
  file: string;
  folder: string;
  repository?: string;
}

/** What the GitOps objects say as they are written, before any is followed. */
export class Survey {
  readonly files: string[];
  /** Names near a `substituteFrom` or `valuesFrom`. Other ConfigMaps need not be rendered. */
  readonly configMaps = new Set<string>();
  /** Files that an object in another file applies. */
  readonly children = new Set<string>();
  readonly #own: Set<string>;
  /** For each repository, how many more of its paths exist here than do not. */
  readonly #scores = new Map<string, number>();

  /** @param link - The web address of the repository's root, if it has one. */
  constructor(
    private readonly tree: Tree,
    link = '',
  ) {
    this.files = tree
      .under('.')
      .filter(
        f => /\.(?:ya?ml|json)$/i.test(f) && mentionsGitOps(tree.text(f)),
      );
    const objects = this.files.flatMap(file =>
      tree.mappings(file).map(object => ({ file, object })),
    );
    const urls = Map.groupBy(
      objects.filter(({ object }) => object.kind === 'GitRepository'),
      ({ object }) => at(object, 'metadata', 'name'),
    );
    const named = (url: unknown) =>
      asString(url) && !isTemplate(url) ? nameOf(`${url}`) : undefined;
    const sourceNamed = (name: unknown) =>
      named(at(urls.get(name)?.[0].object, 'spec', 'url'));
    const references = objects
      .flatMap(({ file, object: { kind, spec } }) => {
        const sources =
          kind === 'Kustomization'
            ? [
                {
                  path: at(spec, 'path'),
                  repository: sourceNamed(at(spec, 'sourceRef', 'name')),
                },
              ]
            : sourcesOf(at(spec, 'template', 'spec') ?? spec)
                .filter(source => source.path)
                .map(source => ({
                  path: source.path,
                  repository: named(source.repoURL),
                }));
        return sources.map(({ path: written, repository }) => ({
          file,
          folder: fromRoot(written),
          repository,
        }));
      })
      .filter(({ folder }) => !isTemplate(folder));

    this.#score(references);
    this.#own = this.#findOwn(link, sourceNamed('flux-system'));
    this.#findChildren(references);
    for (const file of this.files)
      for (const [near] of tree
        .text(file)
        .matchAll(/(?:substitute|values)From[^]{0,1000}/g))
        for (const [, name] of near.matchAll(/name["']?:\s*["']?([\w.-]+)/g))
          this.configMaps.add(name);
  }

  isOwnUrl(url: unknown): boolean | undefined {
    if (!asString(url) || isTemplate(url)) return undefined;
    return this.#isOwn(nameOf(`${url}`));
  }

  #isOwn(name: string): boolean | undefined {
    if (this.#own.size > 0) return this.#own.has(name);
    return (this.#scores.get(name) ?? 0) < 0 ? false : undefined;
  }

  #score(references: Reference[]): void {
    for (const [name, own] of Map.groupBy(references, r => r.repository)) {
      const folders = unique(own.map(r => r.folder)).filter(f => f !== '.');
      const found = folders.filter(folder => this.tree.isFolder(folder)).length;
      if (name) this.#scores.set(name, 2 * found - folders.length);
    }
  }

  /** Its own address and Flux's bootstrap source say which repository this is. Otherwise, the one whose paths fit best. */
  #findOwn(link: string, bootstrap?: string): Set<string> {
    const linked =
      link && nameOf(link.replace(/(?:\/-)?\/(?:blob|tree|src)\/.*/, ''));
    const best = [...this.#scores.values()].reduce(
      (a, b) => Math.max(a, b),
      linked ? 2 : 1,
    );
    const fitting =
      bootstrap || this.#scores.has(linked)
        ? []
        : [...this.#scores].flatMap(([name, score]) =>
            score === best ? name : [],
          );
    return new Set([linked, bootstrap ?? '', ...fitting].filter(Boolean));
  }

  #findChildren(references: Reference[]): void {
    const { tree } = this;
    const own = references.filter(
      ({ repository, folder }) =>
        (repository && this.#isOwn(repository)) ||
        (!repository && folder !== '.'),
    );
    for (const [folder, parents] of Map.groupBy(own, r => r.folder)) {
      const job = new KustomizeJob(tree, {
        resources: resourcesOf(tree, folder),
      });
      for (const file of job.resources)
        if (parents.some(parent => parent.file !== file))
          this.children.add(file);
    }
  }
}
