// Follows what Flux and Argo CD follow, from the objects that it is given.
import { fingerprint } from '../../../util/json/fingerprint';
import { at, type Mapping } from '../../../util/json/values';
import { yieldToEventLoop } from '../../../util/runtime/timeSlices';
import type { EstateFolders } from '../EstateFolders';
import { mentionsConfigMap, mentionsGitOps } from '../mentions';
import type { Results } from '../Results';
import { mappingsIn, type Tree } from '../Tree';
import type { Builder, Built } from './Builder';
import { estateOf } from './destination';
import { namesOf } from './fluxSources';
import { Reaches } from './Reaches';
import { readerOf } from './readers';
import type { Survey } from './Survey';
import type { Candidates, EstateKey, Found, Target } from './types';
import { Unfollowed } from './unfollowed';

/** A chart can generate Applications without end. */
const MAX_TARGETS = 20_000;

/** An object that lacks only values is followed first, since it may bring the source that another lacks. */
const LACKS = { values: 1, source: 2 };

function objectsIn(document: string): Mapping[] {
  if (!mentionsGitOps(document) && !mentionsConfigMap(document)) return [];
  try {
    return mappingsIn(document);
  } catch {
    return [];
  }
}

export class Walk {
  readonly reaches = new Reaches();
  /** By estate, kind and name. */
  readonly #objects = new Map<string, Mapping[]>();
  readonly #seen = new Set<string>();
  readonly #unfollowed: Unfollowed;
  #queue: Found[] = [];
  #targets = 0;

  constructor(
    private readonly tree: Tree,
    private readonly folders: EstateFolders,
    private readonly survey: Survey,
    private readonly builder: Builder,
    private readonly results: Results,
  ) {
    this.#unfollowed = new Unfollowed(tree);
  }

  /** Notes the objects that others may refer to, and returns those that apply something. */
  take(documents: Built['documents'], on: EstateKey): Found[] {
    return [...documents].flatMap(([file, all]) =>
      all.flatMap(objectsIn).flatMap(object => {
        const estate = on ?? this.folders.ownerOf(file);
        if (readerOf(object)) return { object, file, estate };
        for (const name of namesOf(object)) {
          const key = `${estate} ${name}`;
          const known = this.#objects.get(key) ?? [];
          this.#objects.set(key, known);
          known.push(object);
        }
        return [];
      }),
    );
  }

  /** As in a cluster, an object waits for what it refers to, until nothing else is left to apply. */
  async follow(start: Found[]): Promise<void> {
    this.#enqueue(start);
    for (let tolerated = 0; this.#queue.length > 0;) {
      const round = this.#queue;
      const waiting: Found[] = [];
      this.#queue = [];
      for (const found of round) {
        const { targets, lack } = this.#read(found);
        if (lack > tolerated) waiting.push(found);
        else for (const target of targets) await this.#apply(target, found);
        await yieldToEventLoop();
      }
      tolerated = waiting.length < round.length ? 0 : tolerated + 1;
      this.#queue = [...this.#queue, ...waiting];
    }
  }

  #enqueue(all: Found[]): void {
    for (const found of all) {
      const { kind, spec, metadata } = found.object;
      const key = fingerprint([found.estate, kind, at(metadata, 'name'), spec]);
      if (!this.#seen.has(key)) this.#queue.push(found);
      this.#seen.add(key);
    }
  }

  #read({ object, estate }: Found) {
    const namespaceOf = (one: Mapping) => at(one, 'metadata', 'namespace');
    let lack = 0;
    const find = (
      kind: string,
      name: unknown,
      namespace = namespaceOf(object),
    ) => {
      const named = [undefined, estate].flatMap(
        on => this.#objects.get(`${on} ${kind}/${name}`) ?? [],
      );
      // A kustomization that was not run may have set either namespace.
      const found =
        named.findLast(one => namespaceOf(one) === namespace) ??
        named.findLast(one => !namespace || !namespaceOf(one));
      // Flux's bootstrap source need not be in Git.
      if (!found && name !== 'flux-system')
        lack = Math.max(
          lack,
          kind === 'ConfigMap' ? LACKS.values : LACKS.source,
        );
      return found;
    };
    const targets = readerOf(object)?.(object, {
      tree: this.tree,
      estates: this.folders.estates.names,
      isOwnUrl: url => this.survey.isOwnUrl(url),
      find,
    });
    return { targets: targets ?? [], lack };
  }

  async #apply(target: Target, found: Found): Promise<void> {
    const { builder, results } = this;
    const { manifests, release, remote, within, doubt } = target;
    const { file } = found;
    const estate = estateOf(target, found, this.folders);
    const isJudged = !estate || this.folders.estates.names.includes(estate);
    const reach = this.reaches.of(estate);
    const report = (cause: string, inputs: string[]) => {
      if (isJudged && inputs.length > 0)
        results.doubt(file, cause, estate, inputs);
    };
    if (++this.#targets > MAX_TARGETS) {
      this.reaches.of(undefined).isUnsure = true;
      return;
    }
    if (remote) {
      const { doubt: cause, inputs } = this.#unfollowed.ofChart(remote);
      report(cause, inputs);
      reach.add({ files: inputs, kustomizations: [] });
      return;
    }
    // A placeholder that is left in the values would make Helm fail, or give a wrong pin.
    const isRecorded = isJudged && !(doubt && target.isTentative);
    const purpose = { file, estate, isJudged, isRecorded };
    const built =
      (manifests && (await builder.manifests(manifests, purpose))) ??
      (release && (await builder.release(release, purpose)));
    if (doubt && built)
      report(
        doubt,
        built.files.filter(name => this.tree.isOurs(name)),
      );
    if (doubt && within && isJudged)
      report(doubt, this.#mayChange(within, estate));
    reach.isUnsure ||= !built || !!built.isUnsure;
    if (!built) return;
    reach.add(built, manifests);
    reach.hasEntry ||= !target.isTentative && built.files.length > 0;
    this.#enqueue(this.take(built.documents, estate));
  }

  /** An overlay that is named for a configured estate is rendered anyway, and the other overlays are then for other estates. */
  #mayChange(within: Candidates, estate: EstateKey): string[] {
    const { folders } = this;
    const changed = [...this.#unfollowed.changedIn(within)];
    const owners = new Set(
      changed.map(([folder]) => folders.ownerOf(`${folder}/_`)),
    );
    const isKnown =
      !within.changesObjects &&
      (estate ? [estate] : folders.estates.names).every(name =>
        owners.has(name),
      );
    return isKnown ? [] : changed.flatMap(([, files]) => files);
  }
}
