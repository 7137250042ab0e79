import {
  unknownSpans,
  type EstateNamespaces,
  type HistoryEntries,
  type RbacObject,
  type SeriesUpdate,
} from 'api-readiness-engine';
import type { SourceError } from 'backstage-plugin-api-readiness-common';
import type { Knex } from 'knex';
import { fromColumn, toColumn } from './columns';
import {
  CONTENT_TABLES,
  ContentStore,
  type ContentRow,
  type ContentTable,
  type RowChanges,
} from './ContentStore';
import { FailureStore } from './FailureStore';
import { HistoryStore } from './HistoryStore';
import { InstanceStore, type InstanceRow } from './InstanceStore';
import { whileLeased, type Lease } from './LeaseStore';
import { RevisionStore, topicsOfEstate, type Heartbeat } from './RevisionStore';
import { rewindHistory } from './rewind';
import { areIds, isSourceError } from './shapes';
import { TotalsStore } from './TotalsStore';

interface EstateRow {
  name: string;
  lease_until: number;
  error: string | null;
  /** The ids of its rows in `definitions`, in order. */
  definitions: string | null;
  namespaces: string | null;
}

interface EstateUpdate extends Partial<HistoryEntries> {
  status?: {
    /** JSON. */
    error: string | null;
    heartbeat?: Heartbeat;
    rows?: RowChanges;
    details?: RowChanges;
  };
  instances?: InstanceRow[];
  removedIds?: string[];
  totals?: SeriesUpdate[];
}

/** Runs the SQL for estates, and little else: their writers compare, hide and serialise, and `EstateLoader` parses. */
export class EstateStore {
  constructor(private readonly knex: Knex) {}

  /** The estates that cannot be read, and whose definitions were never seen. Every request asks, so on SQLite `estates_unseen_idx` must cover it. */
  unseen(): Promise<string[]> {
    return this.#table()
      .whereRaw('error is not null and definitions is null')
      .pluck('name');
  }

  async loadError(name: string): Promise<SourceError | undefined> {
    const row = await this.#table().where({ name }).first('error');
    return fromColumn(row?.error ?? null, isSourceError);
  }

  heartbeat(name: string): Promise<Partial<Heartbeat>> {
    return new RevisionStore(this.knex).heartbeatOf(name);
  }

  rowIds(table: ContentTable, name: string): Promise<string[]> {
    return new ContentStore(this.knex, table, name).ids();
  }

  rows(
    table: ContentTable,
    name: string,
    ids: string[],
  ): Promise<ContentRow[]> {
    return new ContentStore(this.knex, table, name).rows(ids);
  }

  async definitionIds(name: string): Promise<string[]> {
    const row = await this.#table().where({ name }).first('definitions');
    return fromColumn(row?.definitions ?? null, areIds) ?? [];
  }

  async loadNamespaces(name: string): Promise<EstateNamespaces | undefined> {
    const row = await this.#table().where({ name }).first('namespaces');
    return fromColumn(row?.namespaces ?? null);
  }

  async loadAccess(estate: string): Promise<RbacObject[] | undefined> {
    const row = await this.knex('estate_access')
      .where({ estate })
      .first('objects');
    return fromColumn<RbacObject[]>(row?.objects ?? null, Array.isArray);
  }

  /** @param objects - JSON. */
  saveAccess(lease: Lease, objects: string | null): Promise<void> {
    return whileLeased(this.knex, lease, {}, transaction =>
      transaction('estate_access')
        .insert({ estate: lease.estate, objects })
        .onConflict('estate')
        .merge(),
    );
  }

  /** For rows that readers find only through a later write, so it raises no revision. */
  addRows(
    lease: Lease,
    table: Exclude<ContentTable, 'assessment_rows'>,
    added: ContentRow[],
  ): Promise<void> {
    return whileLeased(this.knex, lease, {}, transaction =>
      new ContentStore(transaction, table, lease.estate).apply({ added }),
    );
  }

  /** @param ids - JSON. Their rows must have been added. */
  saveDefinitions(
    lease: Lease,
    ids: string,
    removedIds: string[],
  ): Promise<void> {
    return this.#saveSetup(lease, { definitions: ids }, removedIds);
  }

  /** @param namespaces - JSON. */
  saveNamespaces(lease: Lease, namespaces: string): Promise<void> {
    return this.#saveSetup(lease, { namespaces });
  }

  /** These columns seldom change, so they have a revision of their own. */
  #saveSetup(
    lease: Lease,
    columns: Partial<EstateRow>,
    removedIds: string[] = [],
  ): Promise<void> {
    const { estate } = lease;
    return whileLeased(this.knex, lease, columns, async transaction => {
      await new ContentStore(transaction, 'definitions', estate).apply({
        removedIds,
      });
      await new RevisionStore(transaction).noteChange(`setup ${estate}`);
    });
  }

  /** Tells other replicas that a write has failed. The next status that is saved replaces it. */
  saveFault(lease: Lease, error: SourceError): Promise<void> {
    return whileLeased(this.knex, lease, { error: toColumn(error) }, knex =>
      new RevisionStore(knex).noteEstate(lease.estate),
    );
  }

  /** Says that the estate is still read, and raises no revision. */
  async saveHeartbeat(lease: Lease, heartbeat: Heartbeat): Promise<void> {
    // Either the lease is lost, which `save` reports, or the estate has no revision yet.
    if (!(await new RevisionStore(this.knex).beat(lease, heartbeat)))
      await this.save(lease, { status: { error: null, heartbeat } });
  }

  /** See `rewindHistory`. */
  rewind(lease: Lease, now: string): Promise<void> {
    return whileLeased(this.knex, lease, {}, transaction =>
      rewindHistory(transaction, lease.estate, now),
    );
  }

  /** Writes a change in one transaction. */
  save(
    lease: Lease,
    {
      status,
      instances = [],
      removedIds = [],
      failures = [],
      spans = [],
      proofs = [],
      changes = [],
      totals = [],
    }: EstateUpdate,
  ): Promise<void> {
    const { estate } = lease;
    const { error, heartbeat, rows = {}, details = {} } = status ?? {};
    return whileLeased(this.knex, lease, { error }, async knex => {
      await new ContentStore(knex, 'finding_details', estate).apply(details);
      await new ContentStore(knex, 'assessment_rows', estate).apply(rows);
      await new InstanceStore(knex).applyRows(instances, removedIds);
      await new FailureStore(knex).save(failures);
      const history = new HistoryStore(knex);
      await history.addSpans(spans);
      await history.saveProofs(proofs);
      await history.addChanges(estate, changes);
      await new TotalsStore(knex).save(estate, totals);
      await new RevisionStore(knex).noteEstate(estate, heartbeat);
    });
  }

  /** Deletes estates that left the config, and that no replica has held since `heldBefore`. Their history stays, in case they return. */
  async prune(configured: string[], heldBefore: number): Promise<void> {
    await this.knex.transaction(async transaction => {
      const gone = () =>
        this.#table(transaction)
          .whereNotIn('name', configured)
          .where('lease_until', '<', heldBefore);
      const history = new HistoryStore(transaction);
      const revisions = new RevisionStore(transaction);
      for (const row of await gone().select('name', 'lease_until'))
        await history.addSpans(
          unknownSpans(
            await history.currentOn(row.name),
            'No backend was reading this estate.',
            (await revisions.heartbeatOf(row.name)).judgedAt ??
              new Date(Number(row.lease_until)).toISOString(),
          ),
        );
      for (const table of ['instances', 'estate_access', ...CONTENT_TABLES]) {
        await transaction(table)
          .whereIn('estate', gone().select('name'))
          .delete();
      }
      await revisions.forget(
        (await gone().pluck('name')).flatMap(topicsOfEstate),
      );
      await gone().delete();
    });
  }

  #table(knex = this.knex) {
    return knex<EstateRow>('estates');
  }
}
