import { isDeepStrictEqual } from 'node:util';
import { objectKey } from '../../model/EstateView';
import { kindKey } from '../../model/kinds';
import type {
  Change,
  Observed,
  Reference,
  Resource,
} from '../../model/observation';
import { uniqueBy } from '../../util/json/values';
import { canExist, locate, lookupsFor } from './lookups';
import type { Reflectors } from './Reflectors';
import type { ReadTargets, Target } from './targets';

interface Child {
  ref: Reference;
  target: Target;
  /** As last reported. Empty if it does not exist, and undefined until it has been fetched. */
  items?: Observed[];
}

const resourceIn = ([item]: Observed[] = []): Resource | undefined =>
  item?.type === 'resource' ? item : undefined;

/** Whether an object came or went, or refers to other children than before. */
const isStructural = ({ before, after }: Change) =>
  !isDeepStrictEqual(resourceIn(before)?.children, resourceIn(after)?.children);

/**
 * Looks up the children that are referred to, and that no label selects: because they have none, or do not exist. A
 * lookup may read more than these children, and reports only them.
 */
export class UnlabelledChildren {
  #children = new Map<string, Child>();
  /** Unset when the references must be followed again. */
  #followed?: ReadTargets;

  constructor(
    private readonly selected: Reflectors,
    private readonly lookups: Reflectors,
  ) {}

  get items(): Observed[] {
    return [...this.#children.values()].flatMap(({ items = [] }) => items);
  }

  has(ref: Reference): boolean {
    return this.#children.has(objectKey(ref));
  }

  /** To be called when a collection has been listed. */
  invalidate(): void {
    this.#followed = undefined;
  }

  /** Takes a change that a lookup saw. Returns the change to report, if it is to a child. */
  noteChange({ before, after }: Change): Change | undefined {
    const resource = resourceIn(before) ?? resourceIn(after);
    const child = resource && this.#children.get(objectKey(resource));
    if (!child?.items) return undefined;
    const change = { before: child.items, after };
    child.items = after;
    return change;
  }

  /** Starts and stops lookups after these changes. Returns the changes to report after them. */
  follow(targets: ReadTargets, changes: Change[]): Change[] {
    if (this.#followed === targets && !changes.some(isStructural)) return [];
    this.#followed = targets;
    const [old, children] = [this.#children, this.#find(targets)];
    this.#children = children;
    this.#lookUp([...children.values()]);

    const moved = [...old, ...children].flatMap(([key, { ref }]) =>
      old.get(key)?.items?.[0] === children.get(key)?.items?.[0] ? [] : ref,
    );
    // An object that has left one collection may still be in another.
    const left = changes.flatMap(
      ({ before, after }) => (after.length === 0 && resourceIn(before)) || [],
    );
    return uniqueBy([...moved, ...left], objectKey).flatMap(ref => {
      const key = objectKey(ref);
      const before = old.get(key)?.items ?? [];
      const after = children.get(key)?.items ?? this.selected.find(ref) ?? [];
      return before.length + after.length > 0 ? { before, after } : [];
    });
  }

  /** The children that have been fetched since `follow`. Undefined until each lookup has an answer or an error. */
  takeFetched(): Observed[] | undefined {
    if (!this.lookups.isSettled) return undefined;
    const fetched: Observed[] = [];
    for (const child of this.#children.values()) {
      if (child.items) continue;
      child.items = this.lookups.find(child.ref);
      fetched.push(...(child.items ?? []));
    }
    return fetched;
  }

  #find({ targets, treeKinds }: ReadTargets): Map<string, Child> {
    const unreadable = this.selected.errors;
    const byLabel = new Map(
      targets
        .filter(({ collection }) => collection.labelSelector)
        .map(target => [kindKey(target.kind), target]),
    );
    const children = new Map<string, Child>();
    const parents = this.selected.items(kind => treeKinds.has(kindKey(kind)));
    for (const parent of parents) {
      if (parent.type !== 'resource') continue;
      for (const reference of parent.children) {
        const kind = kindKey(reference);
        const target = byLabel.get(kind);
        if (!target || unreadable.has(kind)) continue;
        const ref = locate(reference, parent, target.kind);
        if (this.selected.find(ref)?.length || !canExist(ref, target.kind))
          continue;
        if (children.has(objectKey(ref))) continue;
        children.set(objectKey(ref), { ref, target });
        parents.push(...(this.lookups.find(ref) ?? []));
      }
    }
    return children;
  }

  #lookUp(children: Child[]): void {
    const wide = new Set(
      this.lookups.targets.flatMap(({ kind, within }) =>
        within?.name ? [] : kindKey(kind),
      ),
    );
    this.lookups.retain(
      lookupsFor(
        [...Map.groupBy(children, ({ target }) => target)].map(
          ([target, ofKind]) => ({
            target,
            children: ofKind.map(({ ref }) => ref),
            isWide: wide.has(kindKey(target.kind)),
          }),
        ),
      ),
    );
    for (const child of children) child.items = this.lookups.find(child.ref);
  }
}
