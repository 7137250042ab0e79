import { isDeepStrictEqual } from 'node:util';
import type { Instance } from 'backstage-plugin-api-readiness-common';
import { compositeOf } from '../model/definitions';
import { objectKey } from '../model/EstateView';
import { isSameKind, kindKey, type GroupKind } from '../model/kinds';
import type { Change, Reference, Resource } from '../model/observation';
import type { PlatformApi } from '../repository/types';
import { uniqueBy } from '../util/json/values';
import type { Cause } from './causes/moduleCauses';
import { clockOf, judgeInstance, type JudgeOptions } from './instances';
import { InstanceSet } from './InstanceSet';
import { findMistakes } from './mistakes';
import { Revisions } from './Revisions';

/** One API's trees. */
export interface ApiTrees {
  api: PlatformApi;
  instances: InstanceSet;
  /** By the key of its root. */
  trees: Map<string, Tree>;
  /** Until this time, only a change can alter its instances or its verdict. */
  dueAt: number;
  /** The kinds that it composes, until it is next judged. */
  composes?: GroupKind[];
}

interface Tree {
  apiTrees: ApiTrees;
  root: Resource;
  instance: Instance;
}

export interface InstanceIndexOptions extends Pick<
  JudgeOptions,
  'estate' | 'estateId' | 'view' | 'vendor'
> {
  apis: PlatformApi[];
  causes: readonly Cause[];
  /** The instance as it was last judged. */
  previous(id: string): Instance | undefined;
  onJudged(instance: Instance): void;
  onGone(id: string): void;
}

/** The keys of a tree's objects, missing ones included. A missing object may turn out to be cluster-scoped. */
function keysOf({ nodes }: Instance): string[] {
  const keys: string[] = [];
  for (const { group, kind, namespace, name, state } of nodes) {
    if (group === undefined || name === undefined) continue;
    keys.push(objectKey({ group, kind, namespace, name }));
    if (state === 'missing' && namespace)
      keys.push(objectKey({ group, kind, name }));
  }
  return keys;
}

/**
 * Every instance of an estate, with the trees that contain each object, so that a change rejudges only those
 * trees.
 */
export class InstanceIndex {
  readonly treesByApi: ApiTrees[];
  readonly #options: InstanceIndexOptions;
  readonly #byRootKind = new Map<string, ApiTrees[]>();
  readonly #treesWith = new Map<string, Tree[]>();
  /** The kinds whose children name their parent, and those kinds' objects by uid. */
  readonly #parentKinds: GroupKind[];
  readonly #parents = new Map<string, Resource>();
  /** The keys of the roots to judge. Claims come first, because a composite is an instance only if it has no claim. */
  readonly #due = {
    requests: new Map<ApiTrees, Set<string>>(),
    composites: new Map<ApiTrees, Set<string>>(),
  };

  constructor(options: InstanceIndexOptions) {
    const { apis, view } = (this.#options = options);
    this.#parentKinds = view
      .all('definition')
      .map(({ definition }) => definition)
      .filter(({ childKinds }) => childKinds);
    this.treesByApi = apis.map(api => ({
      api,
      instances: new InstanceSet(),
      trees: new Map(),
      dueAt: Infinity,
    }));
    for (const apiTrees of this.treesByApi.filter(
      ({ api }) => !view.errorOf(api),
    )) {
      const defined =
        view.definitionOf(apiTrees.api)?.definition ?? apiTrees.api;
      for (const kind of uniqueBy([defined, compositeOf(defined)], kindKey)) {
        this.#byRootKind.set(kindKey(kind), [
          ...(this.#byRootKind.get(kindKey(kind)) ?? []),
          apiTrees,
        ]);
      }
    }
  }

  /** Whether a change only alters a live object in some tree, so that it can matter to no other API. */
  confines({ before, after }: Change): boolean {
    return [before, after].every(
      items =>
        items.length > 0 &&
        items.every(
          item =>
            item.type === 'resource' &&
            !item.deletion &&
            this.#treesWith.has(objectKey(item)),
        ),
    );
  }

  /** Schedules the trees that contain an object, because the object or its events changed. */
  touch(ref: Reference): void {
    const trees =
      this.#treesWith.size > 0 && this.#treesWith.get(objectKey(ref));
    for (const { apiTrees, root } of trees || [])
      this.#schedule(apiTrees, root);
    for (const apiTrees of this.#byRootKind.get(kindKey(ref)) ?? [])
      this.#schedule(apiTrees, ref);
  }

  /**
   * Schedules the trees of an object that was added, changed or deleted. A new child is in no tree yet, so its
   * parent is touched too.
   */
  touchResource(resource: Resource): void {
    const { uid, parent } = resource;
    if (uid && this.#parentKinds.some(kind => isSameKind(kind, resource))) {
      if (this.#options.view.resource(objectKey(resource))?.uid === uid)
        this.#parents.set(uid, resource);
      else this.#parents.delete(uid);
    }
    this.touch(resource);
    const above = parent && this.#parents.get(parent);
    if (above) this.touch(above);
  }

  /** Schedules what the passing of time can change, which is only an unhealthy instance. */
  touchUnhealthy(apiTrees: ApiTrees): void {
    apiTrees.dueAt = Infinity;
    for (const {
      nodes: [{ group = '', ...root }],
    } of apiTrees.instances.notable)
      this.#schedule(apiTrees, { ...root, group });
  }

  /** Judges what has been touched, and yields the API of each tree as it goes. */
  *judge(now: number): Generator<ApiTrees> {
    const touched = new Set([
      ...this.#due.requests.keys(),
      ...this.#due.composites.keys(),
    ]);
    for (const due of [this.#due.requests, this.#due.composites]) {
      for (const [apiTrees, keys] of due) {
        for (const key of keys) {
          this.#judge(apiTrees, key, now);
          yield apiTrees;
        }
      }
      due.clear();
    }
    for (const apiTrees of touched) {
      this.#noteMistakes(apiTrees);
      yield apiTrees;
    }
  }

  /** Whether a failure is its request's own depends on the API's other instances. */
  #noteMistakes(apiTrees: ApiTrees): void {
    const { api, instances, trees } = apiTrees;
    const { view, causes, onJudged } = this.#options;
    const failing = instances.notable.flatMap(
      ({ state, nodes: [root] }) =>
        (state === 'failing' && trees.get(objectKey(root))) || [],
    );
    if (failing.length === 0) return;
    const definition = view.definitionOf(api)?.definition;
    const mistakes = findMistakes(failing, {
      isProven: new Revisions(definition, instances, view).provenBy > 0,
      all: () => trees.values(),
      hasProofSince: time => instances.hasProofSince(time),
      definition: definition ?? api.definition,
      causes,
    });
    for (const tree of failing) {
      const { mistake: before, ...rest } = tree.instance;
      const mistake = mistakes.get(tree.instance);
      if (isDeepStrictEqual(mistake, before)) continue;
      const instance = mistake ? { ...rest, mistake } : rest;
      this.#removeTree(objectKey(tree.root), tree);
      this.#addTree(objectKey(tree.root), { ...tree, instance });
      onJudged(instance);
    }
  }

  #schedule(apiTrees: ApiTrees, ref: Reference): void {
    const due = isSameKind(ref, apiTrees.api)
      ? this.#due.requests
      : this.#due.composites;
    due.set(
      apiTrees,
      (due.get(apiTrees) ?? new Set<string>()).add(objectKey(ref)),
    );
  }

  #judge(apiTrees: ApiTrees, key: string, now: number): void {
    const { estate, estateId, view, vendor, previous, onJudged, onGone } =
      this.#options;
    const old = apiTrees.trees.get(key);
    const root = view.resource(key);
    const isClaimed =
      root &&
      !isSameKind(root, apiTrees.api) &&
      this.#treesWith
        .get(key)
        ?.some(
          tree =>
            tree.apiTrees === apiTrees && isSameKind(tree.root, apiTrees.api),
        );
    const clock = clockOf(apiTrees.api, now);
    const tree =
      root && !isClaimed
        ? {
            apiTrees,
            root,
            instance: judgeInstance(root, {
              estate,
              estateId,
              view,
              vendor,
              previous,
              api: apiTrees.api,
              now,
              clock,
            }),
          }
        : undefined;
    apiTrees.dueAt = Math.min(apiTrees.dueAt, clock.dueAt);

    if (old) this.#removeTree(key, old);
    if (tree) this.#addTree(key, tree);
    if (old && old.instance.id !== tree?.instance.id) onGone(old.instance.id);
    if (tree) onJudged(tree.instance);

    // A claim that comes or goes decides whether its composite is an instance.
    for (const claim of [old?.root, root]) {
      if (!claim || !isSameKind(claim, apiTrees.api)) continue;
      for (const ref of claim.children) {
        const composite =
          !isSameKind(ref, claim) &&
          this.#byRootKind.get(kindKey(ref))?.includes(apiTrees) &&
          view.resolve(ref, claim);
        if (composite) this.#schedule(apiTrees, composite);
      }
    }
  }

  #addTree(rootKey: string, tree: Tree): void {
    tree.apiTrees.trees.set(rootKey, tree);
    tree.apiTrees.instances.add(tree.instance, tree.root);
    // Most objects are in one tree. They share this list to save memory, so a list of one must not be mutated.
    const alone = [tree];
    for (const key of keysOf(tree.instance)) {
      const others = this.#treesWith.get(key);
      if (others && others.length > 1) others.push(tree);
      else this.#treesWith.set(key, others ? [...others, tree] : alone);
    }
  }

  #removeTree(rootKey: string, tree: Tree): void {
    tree.apiTrees.trees.delete(rootKey);
    tree.apiTrees.instances.remove(tree.instance, tree.root);
    for (const key of keysOf(tree.instance)) {
      const rest = this.#treesWith.get(key)?.filter(other => other !== tree);
      if (rest?.length) this.#treesWith.set(key, rest);
      else this.#treesWith.delete(key);
    }
  }
}
