import { yieldToEventLoop } from 'api-readiness-engine/internal';
import {
  instanceStateSchema,
  type Instance,
  type InstanceRef,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Knex } from 'knex';
import { inBatches } from './columns';
import { applyFilter, type RowFilter } from './filter';

interface InstanceRow {
  id: string;
  estate: string;
  api: string;
  namespace: string;
  state: string;
  sort_key: string;
  body: string;
}

function toRow(instance: Instance): InstanceRow {
  const { id, estate, api, namespace = '', name, state } = instance;
  const sortKey = [
    instanceStateSchema.options.indexOf(state),
    estate,
    namespace,
    name,
    id,
  ].join(' ');
  return {
    id,
    estate,
    api,
    namespace,
    state,
    sort_key: sortKey,
    body: JSON.stringify(instance),
  };
}

/** The name has no column. It is in the sort key, between the namespace and the id. */
function toRef(row: Omit<InstanceRow, 'state' | 'body'>): InstanceRef {
  const { id, api, estate, namespace } = row;
  const start = `0 ${estate} ${namespace} `.length;
  const name = row.sort_key.slice(start, -` ${id}`.length);
  return { api, estate, namespace: namespace || undefined, name };
}

const COLUMNS = [
  'id',
  'estate',
  'api',
  'namespace',
  'state',
  'sort_key',
  'body',
] as const;

/** For SQLite, Knex writes a SELECT for each row, which costs more to build and to parse than to run. */
function upsertOf(count: number): string {
  const rows = Array(count).fill(`(${COLUMNS.map(() => '?')})`);
  const updates = COLUMNS.slice(1).map(name => `${name} = excluded.${name}`);
  return `insert into instances (${COLUMNS}) values ${rows} on conflict (id) do update set ${updates}`;
}

const HAS_NAME = `substr(sort_key, 3) = estate || ' ' || namespace || ' ' || ? || ' ' || id`;

export class InstanceStore {
  constructor(private readonly knex: Knex) {}

  /** Reads in batches, so that a large estate does not block the event loop. */
  async ofEstate(estate: string): Promise<Instance[]> {
    const instances: Instance[] = [];
    for (const ids of inBatches(
      await this.#table().where({ estate }).pluck('id'),
      500,
    )) {
      const bodies = await this.#table().whereIn('id', ids).pluck('body');
      instances.push(...bodies.map(body => JSON.parse(body)));
      await yieldToEventLoop();
    }
    return instances;
  }

  async find({
    estate,
    api,
    namespace = '',
    name,
  }: Pick<Instance, 'estate' | 'api' | 'namespace' | 'name'>): Promise<
    Instance | undefined
  > {
    const row = await this.#table()
      .where({ estate, api, namespace })
      .whereRaw(HAS_NAME, [name])
      .first('body');
    return row && JSON.parse(row.body);
  }

  /** Most urgent first. `after` is the `lastKey` of the page before. */
  async page(
    filter: RowFilter,
    limit: number,
    after?: string,
    name?: string,
  ): Promise<{ items: Instance[]; total: number; lastKey?: string }> {
    const matching = () =>
      this.#table()
        .where(query => applyFilter(query, filter))
        .where(query => {
          if (name !== undefined) query.whereRaw(HAS_NAME, [name]);
        });
    const rows = await matching()
      .where('sort_key', '>', after ?? '')
      .orderBy('sort_key')
      .limit(limit + 1)
      .select('sort_key', 'body');
    const [{ total }] = await matching().count({ total: '*' });
    return {
      items: rows.slice(0, limit).map(row => JSON.parse(row.body)),
      total: Number(total),
      lastKey: rows.length > limit ? rows[limit - 1].sort_key : undefined,
    };
  }

  /** The name is only in the sort key, so no body is read. */
  async has(
    estate: string,
    { api, namespace = '', name }: Pick<Instance, 'api' | 'namespace' | 'name'>,
  ): Promise<boolean> {
    // No instance has any other name, and these characters mean nothing to LIKE.
    if (!/^[a-z0-9.-]+$/.test(name + namespace)) return false;
    const keys = await this.#table()
      .where({ api, estate, namespace })
      .where('sort_key', 'like', `% ${name} %`)
      .pluck('sort_key');
    return keys.some(key => key.split(' ').at(-2) === name);
  }

  /** Reads no tree. Ordered by id, since a change of state would move a row between pages. */
  async pageOfRefs(
    filter: RowFilter,
    limit: number,
    after = '',
  ): Promise<{ items: InstanceRef[]; total: number; lastKey?: string }> {
    const allowed = this.#table().where(query => applyFilter(query, filter));
    const [{ total }] = await allowed.clone().count({ total: '*' });
    const rows = await allowed
      .where('id', '>', after)
      .orderBy('id')
      .limit(limit + 1)
      .select('id', 'api', 'estate', 'namespace', 'sort_key');
    return {
      items: rows.slice(0, limit).map(toRef),
      total: Number(total),
      lastKey: rows.length > limit ? rows[limit - 1].id : undefined,
    };
  }

  async apply(changed: Instance[], removedIds: string[]): Promise<void> {
    for (const ids of inBatches(removedIds))
      await this.#table().whereIn('id', ids).delete();
    for (const batch of inBatches(changed))
      await this.knex.raw(
        upsertOf(batch.length),
        batch.map(toRow).flatMap(row => COLUMNS.map(column => row[column])),
      );
  }

  #table() {
    return this.knex<InstanceRow>('instances');
  }
}
