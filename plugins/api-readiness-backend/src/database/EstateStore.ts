import { randomUUID } from 'node:crypto';
import type {
  ApiDefinition,
  ChronicleEntries,
  EstateStatus,
  RbacObject,
} from 'api-readiness-engine';
import type { Instance } from 'backstage-plugin-api-readiness-common';
import type { Knex } from 'knex';
import { fromColumn, toColumn } from './columns';
import { FailureStore } from './FailureStore';
import { HistoryStore } from './HistoryStore';
import { InstanceStore } from './InstanceStore';

interface EstateRow {
  name: string;
  holder: string | null;
  lease_until: number;
  revision: string;
  assessment: string | null;
  error: string | null;
  definitions_revision: string;
  definitions: string | null;
}

/** The right of one backend process to write one estate. */
export interface Lease {
  estate: string;
  holder: string;
}

interface EstateUpdate
  extends
    Pick<EstateStatus, 'assessment' | 'error'>,
    Partial<ChronicleEntries> {
  changed?: Instance[];
  removedIds?: string[];
}

/** Another process has taken the estate over, so nothing was written. */
export class LeaseLostError extends Error {}

const LEASE_TIME = 30_000;
const DAY = 24 * 60 * 60_000;

export class EstateStore {
  constructor(private readonly knex: Knex) {}

  /** Cheap enough for every request: it tells whether anything has to be loaded. */
  async heads(): Promise<
    { name: string; revision: string; definitionsRevision: string }[]
  > {
    const rows = await this.#table().select(
      'name',
      'revision',
      'definitions_revision',
    );
    return rows.map(row => ({
      name: row.name,
      revision: row.revision,
      definitionsRevision: row.definitions_revision,
    }));
  }

  async load(
    name: string,
  ): Promise<Pick<EstateStatus, 'assessment' | 'error'>> {
    const row = await this.#table()
      .where({ name })
      .first('assessment', 'error');
    return {
      assessment: fromColumn(row?.assessment ?? null),
      error: fromColumn(row?.error ?? null),
    };
  }

  async loadDefinitions(name: string): Promise<ApiDefinition[]> {
    const row = await this.#table().where({ name }).first('definitions');
    return fromColumn(row?.definitions ?? null) ?? [];
  }

  async loadAccess(estate: string): Promise<RbacObject[] | undefined> {
    const row = await this.knex('estate_access')
      .where({ estate })
      .first('objects');
    return fromColumn(row?.objects ?? null);
  }

  async saveAccess(
    lease: Lease,
    objects: RbacObject[] | undefined,
  ): Promise<void> {
    await this.knex.transaction(async transaction => {
      await this.#update(lease, { holder: lease.holder }, transaction);
      await transaction('estate_access')
        .insert({ estate: lease.estate, objects: toColumn(objects) })
        .onConflict('estate')
        .merge();
    });
  }

  /** `kept` means that nobody else has held the lease since this holder last did. */
  async claim({
    estate,
    holder,
  }: Lease): Promise<'kept' | 'taken' | 'refused'> {
    const now = Date.now();
    const held = { holder, lease_until: now + LEASE_TIME };
    if (await this.#table().where({ name: estate, holder }).update(held))
      return 'kept';
    await this.#table().insert({ name: estate }).onConflict('name').ignore();
    return (await this.#table()
      .where({ name: estate })
      .where('lease_until', '<', now)
      .update(held))
      ? 'taken'
      : 'refused';
  }

  async release({ estate, holder }: Lease): Promise<void> {
    await this.#table()
      .where({ name: estate, holder })
      .update({ holder: null, lease_until: Date.now() - 1 });
  }

  saveDefinitions(lease: Lease, definitions: ApiDefinition[]): Promise<void> {
    return this.#update(lease, {
      definitions: toColumn(definitions),
      definitions_revision: randomUUID(),
    });
  }

  /** Verdicts, the instances behind them and their history change together, or not at all. */
  async save(
    lease: Lease,
    {
      assessment,
      error,
      changed = [],
      removedIds = [],
      failures = [],
      spans = [],
      proofs = [],
    }: EstateUpdate,
  ): Promise<void> {
    await this.knex.transaction(async transaction => {
      await this.#update(
        lease,
        {
          assessment: toColumn(assessment),
          error: toColumn(error),
          revision: randomUUID(),
        },
        transaction,
      );
      await new InstanceStore(transaction).apply(changed, removedIds);
      await new FailureStore(transaction).save(failures);
      const history = new HistoryStore(transaction);
      await history.addSpans(spans);
      await history.saveProofs(proofs);
    });
  }

  /** Forgets estates that left the config. The delay spares those of a replica with a newer one. */
  async prune(configured: string[]): Promise<void> {
    await this.knex.transaction(async transaction => {
      const gone = () =>
        this.#table(transaction)
          .whereNotIn('name', configured)
          .where('lease_until', '<', Date.now() - DAY);
      for (const table of ['instances', 'spans', 'estate_access']) {
        await transaction(table)
          .whereIn('estate', gone().select('name'))
          .delete();
      }
      await gone().delete();
    });
  }

  async #update(
    { estate, holder }: Lease,
    values: Partial<EstateRow>,
    knex = this.knex,
  ): Promise<void> {
    const updated = await this.#table(knex)
      .where({ name: estate, holder })
      .update(values);
    if (updated === 0)
      throw new LeaseLostError(
        `Another backend now reads the estate ${estate}`,
      );
  }

  #table(knex = this.knex) {
    return knex<EstateRow>('estates');
  }
}
