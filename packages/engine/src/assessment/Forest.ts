import type { Instance } from 'backstage-plugin-api-readiness-common';
import { objectKey } from '../estates/EstateView';
import type { Reference, Resource } from '../estates/observation';
import { compositeOf } from '../platform/definitions';
import { isSameKind, kindKey } from '../platform/kinds';
import type { PlatformApi } from '../platform/types';
import { uniqueBy } from '../text/values';
import { judgeInstance, type JudgeOptions } from './instances';
import { InstanceSet } from './InstanceSet';

/** One API's trees. */
export interface Grove {
  api: PlatformApi;
  instances: InstanceSet;
  /** By the key of its root. */
  trees: Map<string, Tree>;
}

interface Tree {
  grove: Grove;
  root: Resource;
  instance: Instance;
}

export interface ForestOptions extends Pick<
  JudgeOptions,
  'estate' | 'view' | 'vendor'
> {
  apis: PlatformApi[];
  /** What an instance was before, by its id. */
  previous(id: string): Instance | undefined;
  onJudged(instance: Instance): void;
  onGone(id: string): void;
}

/** The objects that a tree was made from, or is waiting for. One that is missing may turn up with a namespace or without. */
function keysOf({ nodes }: Instance): string[] {
  return nodes.flatMap(({ group, kind, namespace, name, state }) => {
    if (group === undefined || name === undefined) return [];
    const key = objectKey({ group, kind, namespace, name });
    return state === 'missing' && namespace
      ? [key, objectKey({ group, kind, name })]
      : key;
  });
}

/** Every instance of an estate. It knows which trees an object is in, so that a change costs only those. */
export class Forest {
  readonly groves: Grove[];
  readonly #options: ForestOptions;
  readonly #byRootKind = new Map<string, Grove[]>();
  readonly #treesWith = new Map<string, Tree[]>();
  /** Keys of roots. Requests come before composites, which are instances only while no claim stands for them. */
  readonly #due = {
    requests: new Map<Grove, Set<string>>(),
    composites: new Map<Grove, Set<string>>(),
  };

  constructor(options: ForestOptions) {
    const { apis, view } = (this.#options = options);
    this.groves = apis.map(api => ({
      api,
      instances: new InstanceSet(),
      trees: new Map(),
    }));
    for (const grove of this.groves.filter(({ api }) => !view.errorOf(api))) {
      const defined = view.definitionOf(grove.api)?.definition ?? grove.api;
      for (const kind of uniqueBy([defined, compositeOf(defined)], kindKey)) {
        this.#byRootKind.set(kindKey(kind), [
          ...(this.#byRootKind.get(kindKey(kind)) ?? []),
          grove,
        ]);
      }
    }
  }

  /** Notes that an object, or what is said of it, has changed. */
  touch(ref: Reference): void {
    for (const { grove, root } of this.#treesWith.get(objectKey(ref)) ?? [])
      this.#schedule(grove, root);
    for (const grove of this.#byRootKind.get(kindKey(ref)) ?? [])
      this.#schedule(grove, ref);
  }

  /** Time alone changes only those that are in trouble. */
  touchTroubled(): void {
    for (const grove of this.groves) {
      for (const {
        nodes: [{ group = '', ...root }],
      } of grove.instances.notable)
        this.#schedule(grove, { ...root, group });
    }
  }

  /** Judges what has been touched, and yields the grove of each tree as it goes. */
  *judge(now: number): Generator<Grove> {
    for (const due of [this.#due.requests, this.#due.composites]) {
      for (const [grove, keys] of due) {
        for (const key of keys) {
          this.#judge(grove, key, now);
          yield grove;
        }
      }
      due.clear();
    }
  }

  #schedule(grove: Grove, ref: Reference): void {
    const due = isSameKind(ref, grove.api)
      ? this.#due.requests
      : this.#due.composites;
    due.set(grove, (due.get(grove) ?? new Set<string>()).add(objectKey(ref)));
  }

  #judge(grove: Grove, key: string, now: number): void {
    const { view, onJudged, onGone } = this.#options;
    const old = grove.trees.get(key);
    const root = view.resource(key);
    const isClaimed =
      root &&
      !isSameKind(root, grove.api) &&
      this.#treesWith
        .get(key)
        ?.some(
          tree => tree.grove === grove && isSameKind(tree.root, grove.api),
        );
    const tree =
      root && !isClaimed
        ? {
            grove,
            root,
            instance: judgeInstance(root, {
              ...this.#options,
              api: grove.api,
              now,
            }),
          }
        : undefined;

    if (old) this.#uproot(key, old);
    if (tree) this.#plant(key, tree);
    if (old && old.instance.id !== tree?.instance.id) onGone(old.instance.id);
    if (tree) onJudged(tree.instance);

    // A claim that comes or goes decides whether its composite is an instance.
    for (const claim of [old?.root, root]) {
      if (!claim || !isSameKind(claim, grove.api)) continue;
      for (const ref of claim.children) {
        const composite = view.resolve(ref, claim);
        if (
          composite &&
          !isSameKind(composite, claim) &&
          this.#byRootKind.get(kindKey(composite))?.includes(grove)
        )
          this.#schedule(grove, composite);
      }
    }
  }

  #plant(rootKey: string, tree: Tree): void {
    tree.grove.trees.set(rootKey, tree);
    tree.grove.instances.add(tree.instance, tree.root);
    for (const key of keysOf(tree.instance)) {
      if (!this.#treesWith.get(key)?.push(tree))
        this.#treesWith.set(key, [tree]);
    }
  }

  #uproot(rootKey: string, tree: Tree): void {
    tree.grove.trees.delete(rootKey);
    tree.grove.instances.remove(tree.instance, tree.root);
    for (const key of keysOf(tree.instance)) {
      const rest = this.#treesWith.get(key)?.filter(other => other !== tree);
      if (rest?.length) this.#treesWith.set(key, rest);
      else this.#treesWith.delete(key);
    }
  }
}
