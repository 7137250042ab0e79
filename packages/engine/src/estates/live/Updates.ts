import { isDeepStrictEqual } from 'node:util';
import { kindKey } from '../../model/kinds';
import type {
  Change,
  KindReading,
  Observation,
  ObservationUpdate,
  Observed,
} from '../../model/observation';
import type { Batch } from './Batches';
import { describeFailure } from './errors';
import type { SideReads } from './SideReads';

function kindsOf({ targets, errors }: Batch): KindReading[] {
  return [
    ...targets.kinds.map(kind => {
      const error = errors.get(kindKey(kind));
      return {
        ...kind,
        error: error === undefined ? undefined : describeFailure(error),
      };
    }),
    ...targets.failures.map(({ kind, error }) => ({
      ...kind,
      error: describeFailure(error),
    })),
  ].sort((a, b) => (kindKey(a) < kindKey(b) ? -1 : 1));
}

/** Makes an update of each batch. It keeps the items as they were reported, while the reflectors move on. */
export class Updates {
  #items = new Set<Observed>();
  #kinds: KindReading[] = [];
  #kindsFrom?: Pick<Batch, 'targets' | 'errors'>;

  next(
    batch: Batch,
    sideReads: SideReads,
    about: Pick<Observation, 'server' | 'observedAt' | 'rules'>,
  ): ObservationUpdate {
    const changes = batch.changes.concat(sideReads.takeChanges());
    if (batch.items)
      this.#items = new Set(batch.items.concat(sideReads.reported));
    else changes.forEach(change => this.#apply(change));
    const getItems = () => [...this.#items];
    return {
      changes,
      isPartial: !batch.items,
      observation: {
        source: 'live',
        ...about,
        // Collected lazily, since most consumers need only the changes.
        get items() {
          return getItems();
        },
        kinds: this.#kindsOf(batch),
        isComplete: false,
      },
    };
  }

  #apply({ before, after }: Change): void {
    for (const item of before) this.#items.delete(item);
    for (const item of after) this.#items.add(item);
  }

  /** Reusing the array signals that its content has not changed. */
  #kindsOf(batch: Batch): KindReading[] {
    const { targets, errors } = batch;
    const last = this.#kindsFrom;
    if (last?.targets === targets && last.errors.size + errors.size === 0)
      return this.#kinds;
    this.#kindsFrom = { targets, errors };
    const kinds = kindsOf(batch);
    if (!isDeepStrictEqual(kinds, this.#kinds)) this.#kinds = kinds;
    return this.#kinds;
  }
}
