import { yieldToEventLoop } from 'api-readiness-engine';
import {
  instanceStateSchema,
  type Instance,
  type InstanceRef,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Knex } from 'knex';
import { fromColumn, inBatches, storableRow, upsertRows } from './columns';
import { applyFilter, type RowFilter } from './filter';
import { RequestStore } from './RequestStore';
import { isInstance } from './shapes';
import { readPage, type StoredPage } from './readPage';

export interface InstanceRow {
  id: string;
  estate: string;
  api: string;
  namespace: string;
  name: string;
  created_at: string;
  state: string;
  sort_key: string;
  body: string;
}

export function instanceRow(instance: Instance): InstanceRow {
  const { id, estate, api, namespace = '', name, state } = instance;
  const sortKey = [
    instanceStateSchema.options.indexOf(state),
    estate,
    namespace,
    name,
    id,
  ].join(' ');
  const names = storableRow({
    id,
    estate,
    api,
    namespace,
    name,
    created_at: instance.createdAt ?? '',
    state,
    sort_key: sortKey,
  });
  return { ...names, body: JSON.stringify(instance) };
}

export class InstanceStore {
  constructor(private readonly knex: Knex) {}

  /** Reads in batches, so that a large estate does not block the event loop. It deletes damaged rows, which the estate's writer then stores anew. */
  async ofEstate(estate: string, filter?: RowFilter): Promise<Instance[]> {
    const instances: Instance[] = [];
    for (const ids of inBatches(
      await this.#table()
        .where({ estate })
        .where(inner => filter && applyFilter(inner, filter))
        .pluck('id'),
      500,
    )) {
      for (const { id, body } of await this.#table()
        .whereIn('id', ids)
        .select('id', 'body')) {
        const instance = fromColumn(body, isInstance);
        if (instance) instances.push(instance);
        else await this.#table().where({ id, body }).delete();
      }
      await yieldToEventLoop();
    }
    return instances;
  }

  async find({
    estate,
    api,
    namespace = '',
    name,
  }: InstanceRef): Promise<Instance | undefined> {
    const row = await this.#table()
      .where(storableRow({ estate, api, namespace, name }))
      .first('body');
    return row && fromColumn(row.body, isInstance);
  }

  /** Whether any estate has an instance of this name, in any namespace. */
  async hasNamed(api: string, name: string): Promise<boolean> {
    const row = await this.#table()
      .where(storableRow({ api, name }))
      .first('id');
    return row !== undefined;
  }

  /** Most urgent first. `after` is the `lastKey` of the page before. */
  async page(
    filter: RowFilter,
    limit: number,
    after = '',
    name?: string,
  ): Promise<StoredPage<Instance>> {
    const query = this.#table().where(inner => applyFilter(inner, filter));
    if (name !== undefined) query.where({ name });
    const { rows, total, last } = await readPage<InstanceRow>(query, {
      limit,
      orderBy: ['sort_key'],
      direction: 'asc',
      after: [after],
      select: ['sort_key', 'body'],
    });
    return {
      items: rows.flatMap(row => fromColumn(row.body, isInstance) ?? []),
      total,
      lastKey: last?.sort_key,
    };
  }

  /** Does not load the trees. Ordered by id, because a change of state would otherwise move a row between pages. */
  async pageOfRefs(
    filter: RowFilter,
    limit: number,
    after = '',
  ): Promise<StoredPage<InstanceRef>> {
    const { rows, total, last } = await readPage<InstanceRow>(
      this.#table().where(inner => applyFilter(inner, filter)),
      {
        limit,
        orderBy: ['id'],
        direction: 'asc',
        after: [after],
        select: ['id', 'api', 'estate', 'namespace', 'name'],
      },
    );
    return {
      items: rows.map(({ api, estate, namespace, name }) => ({
        api,
        estate,
        namespace: namespace || undefined,
        name,
      })),
      total,
      lastKey: last?.id,
    };
  }

  async countByNamespace(
    filter: RowFilter,
  ): Promise<{ estate: string; namespace?: string; count: number }[]> {
    const rows: (InstanceRow & { count: number | string })[] =
      await this.#table()
        .where(inner => applyFilter(inner, filter))
        .groupBy('estate', 'namespace')
        .select('estate', 'namespace')
        .count({ count: '*' });
    return rows.map(({ estate, namespace, count }) => ({
      estate,
      namespace: namespace || undefined,
      count: Number(count),
    }));
  }

  /** Those of these namespaces that hold an instance of any API. */
  async namespacesAmong(estate: string, names: string[]): Promise<string[]> {
    return this.#table()
      .where({ estate })
      .whereIn('namespace', names)
      .distinct()
      .pluck('namespace');
  }

  apply(changed: Instance[], removedIds: string[]): Promise<void> {
    return this.applyRows(changed.map(instanceRow), removedIds);
  }

  async applyRows(changed: InstanceRow[], removedIds: string[]): Promise<void> {
    const requests = new RequestStore(this.knex);
    for (const ids of inBatches(removedIds)) {
      await requests.wakeForInstances(ids);
      await this.#table().whereIn('id', ids).delete();
    }
    for (const batch of inBatches(changed)) {
      await upsertRows(this.knex, 'instances', ['id'], batch);
      await requests.wakeForInstances(batch.map(({ id }) => id));
    }
  }

  #table() {
    return this.knex<InstanceRow>('instances');
  }
}
