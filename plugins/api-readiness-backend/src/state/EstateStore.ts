import { hash } from 'node:crypto';
import {
  unknownSpans,
  type ApiDefinition,
  type EstateAssessment,
  type EstateNamespaces,
  type EstateStatus,
  type HistoryEntries,
  type RbacObject,
  type SeriesUpdate,
} from 'api-readiness-engine';
import type {
  Instance,
  SourceError,
} from 'backstage-plugin-api-readiness-common';
import type { Knex } from 'knex';
import { fromColumn, toColumn } from './columns';

import { FailureStore } from './FailureStore';
import { HistoryStore } from './HistoryStore';
import { InstanceStore } from './InstanceStore';
import { RevisionStore, topicsOfEstate } from './RevisionStore';
import { rewindHistory } from './rewind';
import { areDefinitions, isAssessment, isSourceError } from './shapes';
import { DetailStore, splitDetails } from './DetailStore';
import { whileLeased, type Lease } from './LeaseStore';
import { TotalsStore } from './TotalsStore';

interface EstateRow {
  name: string;
  lease_until: number;
  assessment: string | null;
  error: string | null;

  definitions: string | null;
  namespaces: string | null;
}

interface EstateUpdate extends Partial<HistoryEntries> {
  status?: Pick<EstateStatus, 'assessment' | 'error'>;
  /** A live estate's `observedAt` advances with every write, which does not count as a change. */
  source?: EstateStatus['source'];
  changed?: Instance[];
  removedIds?: string[];
  totals?: SeriesUpdate[];
}

/** Hash of the status, without heartbeat times. */
function digestOf(
  columns: Pick<EstateRow, 'assessment' | 'error'>,
  { judgedAt, observedAt }: Partial<EstateAssessment>,
  isLive: boolean,
): string {
  const text = `${columns.assessment} ${columns.error}`.replace(
    `"judgedAt":"${judgedAt}"`,
    '',
  );
  return hash(
    'sha256',
    isLive ? text.replaceAll(`"observedAt":"${observedAt}"`, '') : text,
  );
}

export class EstateStore {
  /** The hash of the status that was last written under each lease. */
  readonly #digests = new WeakMap<Lease, string>();

  readonly #details: DetailStore;

  constructor(private readonly knex: Knex) {
    this.#details = new DetailStore(knex);
  }

  /** The estates that cannot be read, and whose definitions were never seen. Every request asks, so on SQLite `estates_unseen_idx` must cover it. */
  unseen(): Promise<string[]> {
    return this.#table()
      .whereRaw('error is not null and definitions is null')
      .pluck('name');
  }

  async load(
    name: string,
  ): Promise<Pick<EstateStatus, 'assessment' | 'error'>> {
    const row = await this.#table()
      .where({ name })
      .first('assessment', 'error');
    const stored = fromColumn(row?.assessment ?? null, isAssessment);
    return {
      assessment: stored && (await this.#details.join(name, stored)),
      error: fromColumn(row?.error ?? null, isSourceError),
    };
  }

  async loadDefinitions(name: string): Promise<ApiDefinition[]> {
    const row = await this.#table().where({ name }).first('definitions');
    return fromColumn(row?.definitions ?? null, areDefinitions) ?? [];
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

  saveAccess(lease: Lease, objects: RbacObject[] | undefined): Promise<void> {
    return whileLeased(this.knex, lease, {}, transaction =>
      transaction('estate_access')
        .insert({ estate: lease.estate, objects: toColumn(objects) })
        .onConflict('estate')
        .merge(),
    );
  }

  saveDefinitions(lease: Lease, definitions: ApiDefinition[]): Promise<void> {
    return this.#saveSetup(lease, { definitions: toColumn(definitions) });
  }

  saveNamespaces(lease: Lease, namespaces: EstateNamespaces): Promise<void> {
    return this.#saveSetup(lease, { namespaces: toColumn(namespaces) });
  }

  /** These columns seldom change, so they have a revision of their own. */
  #saveSetup(lease: Lease, columns: Partial<EstateRow>): Promise<void> {
    return whileLeased(this.knex, lease, columns, transaction =>
      new RevisionStore(transaction).noteChange(`setup ${lease.estate}`),
    );
  }

  /** Tells other replicas that a write has failed. The next status that is saved replaces it. */
  saveFault(lease: Lease, error: SourceError): Promise<void> {
    this.#digests.delete(lease);
    return whileLeased(
      this.knex,
      lease,
      { error: toColumn(error) },
      transaction =>
        new RevisionStore(transaction).noteChange(`estate ${lease.estate}`),
    );
  }

  /** See `rewindHistory`. */
  rewind(lease: Lease, now: string): Promise<void> {
    return whileLeased(this.knex, lease, {}, transaction =>
      rewindHistory(transaction, lease.estate, now),
    );
  }

  /** Writes the update in one transaction. */
  async save(
    lease: Lease,
    {
      status,
      source,
      changed = [],
      removedIds = [],
      failures = [],
      spans = [],
      proofs = [],
      changes = [],
      totals = [],
    }: EstateUpdate,
  ): Promise<void> {
    const { stored, details } = splitDetails(status?.assessment);
    const values = status && {
      assessment: toColumn(stored),
      error: toColumn(status.error),
    };
    const times: Partial<EstateAssessment> = status?.assessment ?? {};
    const isLive = source === 'live';
    const digest = values && digestOf(values, times, isLive);
    const isChanged =
      digest !== this.#digests.get(lease) ||
      [changed, removedIds, failures, spans, proofs, totals].some(
        rows => rows.length > 0,
      );
    // A write that fails may or may not have been stored.
    this.#digests.delete(lease);
    await whileLeased(this.knex, lease, values ?? {}, async transaction => {
      if (status)
        await new DetailStore(transaction).replace(lease.estate, details);
      await new InstanceStore(transaction).apply(changed, removedIds);
      await new FailureStore(transaction).save(failures);
      const history = new HistoryStore(transaction);
      await history.addSpans(spans);
      await history.saveProofs(proofs);
      await history.addChanges(lease.estate, changes);
      await new TotalsStore(transaction).save(lease.estate, totals);
      await new RevisionStore(transaction).noteEstate(lease.estate, {
        isChanged,
        seenAt: isLive ? times.observedAt : times.judgedAt,
        judgedAt: times.judgedAt,
      });
    });
    if (digest) this.#digests.set(lease, digest);
  }

  /** Deletes estates that left the config, and that no replica has held since `heldBefore`. Their history stays, in case they return. */
  async prune(configured: string[], heldBefore: number): Promise<void> {
    await this.knex.transaction(async transaction => {
      const gone = () =>
        this.#table(transaction)
          .whereNotIn('name', configured)
          .where('lease_until', '<', heldBefore);
      const history = new HistoryStore(transaction);
      for (const row of await gone().select(
        'name',
        'assessment',
        'lease_until',
      ))
        await history.addSpans(
          unknownSpans(
            await history.currentOn(row.name),
            'No backend was reading this estate.',
            fromColumn<EstateAssessment>(row.assessment)?.judgedAt ??
              new Date(Number(row.lease_until)).toISOString(),
          ),
        );
      for (const table of ['instances', 'estate_access', 'finding_details']) {
        await transaction(table)
          .whereIn('estate', gone().select('name'))
          .delete();
      }
      await new RevisionStore(transaction).forget(
        (await gone().pluck('name')).flatMap(topicsOfEstate),
      );
      await gone().delete();
    });
  }

  #table(knex = this.knex) {
    return knex<EstateRow>('estates');
  }
}
