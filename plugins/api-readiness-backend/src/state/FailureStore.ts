import { ConflictError } from '@backstage/errors';
import {
  chooseEvictions,
  failureGroupKey,
  failureId,
  mergeFailures,
} from 'api-readiness-engine';
import type { Failure } from 'backstage-plugin-api-readiness-common';
import type { Knex } from 'knex';
import { fromColumn, inBatches, storableRow } from './columns';
import { searchTextOf, sortKeyOf, wordsToFind } from './failureSearch';
import { applyFilter, type RowFilter } from './filter';
import { RevisionStore } from './RevisionStore';
import { isFailure } from './shapes';
import { countRows, readPage, type StoredPage } from './readPage';

interface FailureRow {
  id: string;
  estate: string;
  api: string;
  namespace: string;
  name: string;
  state: 'ongoing' | 'ended';
  /** The failure's `failureGroupKey`. */
  group_key: string;
  last_seen: string;
  pinned_by: string | null;
  sort_key: string;
  search_text: string;
  body: string;
}

/** A draft defect is tried against this many different errors. */
const MAX_DISTINCT = 500;
/** One request counts or searches no more failures than this, which is all that the default limits keep. */
export const MAX_READ = 20_000;
/** A pinned failure is never deleted, so more pins are refused. */
export const MAX_PINS = 10_000;

function toRow(failure: Failure): Omit<FailureRow, 'pinned_by'> {
  const { id, estate, api, namespace = '', ongoing, lastSeen } = failure;
  return storableRow({
    id,
    estate,
    api,
    namespace,
    name: failure.name,
    state: ongoing ? 'ongoing' : 'ended',
    group_key: failureGroupKey(failure),
    last_seen: lastSeen,
    sort_key: sortKeyOf(failure),
    search_text: searchTextOf(failure),
    body: JSON.stringify(failure),
  });
}

function fromRow(row: FailureRow): Failure[] {
  const failure = fromColumn(row.body, isFailure);
  return failure
    ? [
        {
          ...failure,
          ongoing: row.state === 'ongoing',
          pinnedBy: row.pinned_by ?? undefined,
        },
      ]
    : [];
}

/** No index finds a word, so a page searches only a stretch of many failures. Returns its end, if more follow. */
async function keepToStretch(
  query: Knex.QueryBuilder,
  before?: string,
): Promise<string | undefined> {
  if (before) query.where('sort_key', '<', before);
  const end = await query
    .clone()
    .orderBy('sort_key', 'desc')
    .offset(MAX_READ - 1)
    .first('sort_key');
  if (end) query.where('sort_key', '>=', end.sort_key);
  return end?.sort_key;
}

export class FailureStore {
  constructor(private readonly knex: Knex) {}

  async ongoingOn(estate: string): Promise<Failure[]> {
    return (await this.#table().where({ estate, state: 'ongoing' })).flatMap(
      fromRow,
    );
  }

  async find(id: string): Promise<Failure | undefined> {
    const row = await this.#table().where({ id }).first();
    return row && fromRow(row)[0];
  }

  /** Newest first. `before` is the `lastKey` of the page before. Each word of `search` must be found. */
  async page(
    filter: RowFilter,
    {
      limit,
      before,
      onlyPinned,
      search = '',
    }: {
      limit: number;
      before?: string;
      onlyPinned?: boolean;
      search?: string;
    },
  ): Promise<StoredPage<Failure>> {
    const query = this.#table().where(inner => applyFilter(inner, filter));
    if (onlyPinned) query.whereNotNull('pinned_by');
    const words = wordsToFind(search);
    const isLong =
      words.length > 0 && (await countRows(query, MAX_READ + 1)) > MAX_READ;
    const end = isLong ? await keepToStretch(query, before) : undefined;
    for (const word of words)
      query.whereRaw("search_text like ? escape '!'", [
        `%${word.replace(/[!%_]/g, '!$&')}%`,
      ]);
    const page = await readPage<FailureRow>(query, {
      limit,
      orderBy: ['sort_key'],
      direction: 'desc',
      after: before ? [before] : undefined,
      maxTotal: MAX_READ,
    });
    return {
      items: page.rows.flatMap(fromRow),
      total: page.total,
      isTotalPartial: isLong || page.isTotalPartial,
      lastKey: page.last?.sort_key ?? end,
    };
  }

  /** One failure for each different error, the newest first. */
  async distinct(filter: RowFilter): Promise<Failure[]> {
    const recent = this.#table()
      .where(inner => applyFilter(inner, filter))
      .orderBy('sort_key', 'desc')
      .limit(MAX_READ)
      .select('sort_key', 'group_key');
    const newest = this.knex(recent.as('recent'))
      .groupBy('group_key')
      .max({ newest: 'sort_key' })
      .orderBy('newest', 'desc')
      .limit(MAX_DISTINCT);
    const rows = await this.#table()
      .whereIn('sort_key', newest)
      .orderBy('sort_key', 'desc');
    return rows.flatMap(fromRow);
  }

  /** A failure that recurs keeps its `firstSeen`. */
  async save(failures: Failure[]): Promise<void> {
    for (const batch of inBatches(failures)) {
      const rows = await this.#table()
        .whereIn(
          'id',
          batch.map(({ id }) => id),
        )
        .select('id', 'body');
      const stored = new Map(rows.map(row => [row.id, row.body]));
      const merged = batch.map(failure => {
        const first = fromColumn(stored.get(failure.id) ?? null, isFailure);
        return first ? mergeFailures(first, failure) : failure;
      });
      await this.#table().insert(merged.map(toRow)).onConflict('id').merge();
    }
  }

  /** Moves failures to an estate's new name, with their ids. One that was also recorded under the new name is merged into that record. */
  async moveEstate(from: string, to: string): Promise<void> {
    const on = async (estate: string) =>
      (await this.#table().where({ estate })).flatMap(fromRow);
    const recorded = new Map(
      (await on(to)).map(one => [failureId(to, one), one]),
    );
    for (const old of await on(from)) {
      const twin = recorded.get(failureId(to, old)) ?? old;
      const [first, later] =
        twin.firstSeen < old.firstSeen ? [twin, old] : [old, twin];
      const { pinnedBy = later.pinnedBy, ...failure } = {
        ...mergeFailures(first, later),
        id: twin.id,
        estate: to,
        ongoing: first.ongoing || later.ongoing,
      };
      if (twin !== old) await this.#table().where({ id: old.id }).delete();
      await this.#table()
        .where({ id: twin.id })
        .update({ ...toRow(failure), pinned_by: pinnedBy ?? null });
    }
  }

  /** When the cap last deleted a failure that the filter covers. The filter must not be by state. */
  async lastDroppedAt(filter: RowFilter): Promise<string | undefined> {
    // The table has no instance names, so a filter on names matches nothing.
    const dropped = this.knex('dropped_failures')
      .select('*', this.knex.raw("'' as name"))
      .as('dropped');
    const row = await this.knex
      .from(dropped)
      .where(inner => applyFilter(inner, filter))
      .orderBy('dropped_at', 'desc')
      .first('dropped_at');
    return row?.dropped_at;
  }

  async pin(id: string, by: string | undefined): Promise<void> {
    if (by && (await countRows(this.#pinned().whereNot({ id }))) >= MAX_PINS)
      throw new ConflictError(
        `At most ${MAX_PINS.toLocaleString('en')} failures can be pinned. Unpin one first.`,
      );
    await this.#table()
      .where({ id })
      .update({ pinned_by: by ?? null });
    await new RevisionStore(this.knex).noteChange('failures');
  }

  /** Applies the retention and the cap. Failures on a deleted estate are ended first, so that they expire too. */
  async prune(endedBefore: string, cap: number): Promise<void> {
    await this.#table()
      .where({ state: 'ongoing' })
      .whereNotIn('estate', this.knex('estates').select('name'))
      .update({ state: 'ended', last_seen: new Date().toISOString() });
    const unpinned = () => this.#table().whereNull('pinned_by');
    await unpinned()
      .where({ state: 'ended' })
      .where('last_seen', '<', endedBefore)
      .delete();

    await this.knex('dropped_failures')
      .where('dropped_at', '<', endedBefore)
      .delete();

    // Both counts read only an index.
    const total = await countRows(this.#table());
    if (total - (await countRows(this.#pinned())) <= cap) return;
    const ranked = await unpinned()
      .orderBy([
        { column: 'state', order: 'desc' },
        { column: 'last_seen', order: 'desc' },
      ])
      .select('id', 'group_key as groupKey', 'estate', 'api', 'namespace');
    const evicted = new Set(chooseEvictions(ranked, cap));
    const droppedAt = new Date().toISOString();
    const places = new Map(
      ranked
        .filter(({ id }) => evicted.has(id))
        .map(({ estate, api, namespace }) => [
          JSON.stringify([estate, api, namespace]),
          { estate, api, namespace, dropped_at: droppedAt },
        ]),
    );
    for (const rows of inBatches([...places.values()]))
      await this.knex('dropped_failures')
        .insert(rows)
        .onConflict(['estate', 'api', 'namespace'])
        .merge();
    for (const ids of inBatches([...evicted]))
      await unpinned().whereIn('id', ids).delete();
    await new RevisionStore(this.knex).noteChange('failures');
  }

  #pinned() {
    return this.#table().whereNotNull('pinned_by');
  }

  #table() {
    return this.knex<FailureRow>('failures');
  }
}
