import type { Change, Observed } from '../../model/observation';
import type { Reflectors } from './Reflectors';
import type { ReadTargets } from './targets';
import { UnlabelledChildren } from './UnlabelledChildren';

/** Past this many unconsumed changes, the next batch is a whole one. */
const MAX_CHANGES = 50_000;

/** What has happened on an estate, up to one moment. */
export interface Batch {
  targets: ReadTargets;
  changes: Change[];
  /** Everything that there is, if the changes do not tell it all. */
  items?: Observed[];
  /** Why each unreadable kind is so, by its key. */
  errors: Map<string, unknown>;
  currentAt: number;
}

const hasChildren = (item: Observed) =>
  item.type === 'resource' && item.children.length > 0;

/**
 * Gathers changes into batches. A batch is held until the children that it refers to have been looked up, so that
 * none is taken for missing. Later changes go into the next, so that a stream of new requests cannot hold it for ever.
 */
export class Batches {
  readonly #children: UnlabelledChildren;
  #changes: Change[] = [];
  #isWhole = true;
  #held?: Batch;

  /** @param onDue - Called when there is something to take. */
  constructor(
    private readonly selected: Reflectors,
    private readonly lookups: Reflectors,
    private readonly onDue: () => void,
  ) {
    this.#children = new UnlabelledChildren(selected, lookups);
  }

  /** There is no `change` when a whole collection came or went. */
  add(change?: Change): void {
    if (change && this.#changes.length < MAX_CHANGES)
      this.#changes.push(change);
    else this.#isWhole = true;
    if (!change || this.#matters(change)) this.onDue();
  }

  /** As `add`, for what a lookup saw. */
  addLookedUp(change?: Change): void {
    if (change) {
      const reported = this.#children.noteChange(change);
      if (reported) this.add(reported);
      return;
    }
    this.#children.invalidate();
    this.onDue();
  }

  /** Undefined while a child is being looked up. */
  take(targets: ReadTargets): Batch | undefined {
    const wasHeld = this.#held !== undefined;
    const batch =
      this.#held?.targets === targets ? this.#held : this.#cut(targets);
    const fetched = this.#children.takeFetched();
    if (!fetched) return undefined;
    if (fetched.length > 0) batch.changes.push({ before: [], after: fetched });
    if (fetched.some(hasChildren)) {
      this.#children.invalidate();
      this.#cut(targets);
      return this.take(targets);
    }
    this.#held = undefined;
    if (wasHeld) this.onDue();
    return {
      ...batch,
      items: batch.items?.concat(fetched),
      errors: new Map([...this.lookups.errors, ...batch.errors]),
    };
  }

  /** Ends a batch now. It includes one that is being held. */
  #cut(targets: ReadTargets): Batch {
    const { selected, lookups } = this;
    const changes = this.#changes.splice(0);
    if (this.#isWhole) this.#children.invalidate();
    const followed = this.#children.follow(targets, changes);
    const isWhole = this.#isWhole || this.#held?.items !== undefined;
    this.#isWhole = false;
    return (this.#held = {
      targets,
      changes: (this.#held?.changes ?? []).concat(changes, followed),
      items: isWhole
        ? selected.items().concat(this.#children.items)
        : undefined,
      errors: new Map([...lookups.errors, ...selected.errors]),
      currentAt: Math.min(selected.currentAt, lookups.currentAt),
    });
  }

  /** Most Warning events are about objects that are not read. These go with the next batch, in case the object comes. */
  #matters({ before, after }: Change): boolean {
    return [...before, ...after].some(
      item =>
        item.type !== 'warning' ||
        this.selected.find(item.about)?.length ||
        this.#children.has(item.about),
    );
  }
}
