import { hash, randomUUID } from 'node:crypto';
import {
  unknownSpans,
  type ApiDefinition,
  type EstateAssessment,
  type EstateNamespaces,
  type EstateStatus,
  type HistoryEntries,
  type RbacObject,
} from 'api-readiness-engine';
import type {
  Instance,
  SourceError,
} from 'backstage-plugin-api-readiness-common';
import type { Knex } from 'knex';
import { fromColumn, toColumn } from './columns';
import { databaseTime } from './DatabaseClock';
import { isPostgres } from './dialect';
import { FailureStore } from './FailureStore';
import { HistoryStore } from './HistoryStore';
import { InstanceStore } from './InstanceStore';
import { RevisionStore } from './RevisionStore';
import { rewindHistory } from './rewind';
import { areDefinitions, isAssessment, isSourceError } from './shapes';

interface EstateRow {
  name: string;
  holder: string | null;
  lease_until: number;
  revision: string;
  assessment: string | null;
  error: string | null;
  definitions_revision: string;
  definitions: string | null;
  namespaces: string | null;
}

/** The right of one backend process to write one estate. */
export interface Lease {
  estate: string;
  holder: string;
}

interface EstateUpdate extends Partial<HistoryEntries> {
  status?: Pick<EstateStatus, 'assessment' | 'error'>;
  /** A live estate's `observedAt` moves on with every write, and that alone is no change. */
  source?: EstateStatus['source'];
  changed?: Instance[];
  removedIds?: string[];
}

/** Another process has taken the estate over, so nothing was written. */
export class LeaseLostError extends Error {}

export const LEASE_TIME = 30_000;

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
  /** Of the status that was last written under each lease. */
  readonly #digests = new WeakMap<Lease, string>();

  constructor(private readonly knex: Knex) {}

  /** Cheap enough for every request, which uses it to check whether its cache is current. On SQLite, `estates_heads_idx` must cover it. */
  async heads(): Promise<
    {
      name: string;
      revision: string;
      definitionsRevision: string;
      /** It cannot be read, and its definitions have never been seen. */
      isUnseen: boolean;
    }[]
  > {
    const rows: (EstateRow & { is_unseen: boolean | number })[] =
      await this.#table().select(
        'name',
        'revision',
        'definitions_revision',
        this.knex.raw(
          '(error is not null and definitions is null) as is_unseen',
        ),
      );
    return rows.map(row => ({
      name: row.name,
      revision: row.revision,
      definitionsRevision: row.definitions_revision,
      isUnseen: Boolean(row.is_unseen),
    }));
  }

  async load(
    name: string,
  ): Promise<Pick<EstateStatus, 'assessment' | 'error'>> {
    const row = await this.#table()
      .where({ name })
      .first('assessment', 'error');
    return {
      assessment: fromColumn(row?.assessment ?? null, isAssessment),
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
    return this.#fenced(lease, {}, transaction =>
      transaction('estate_access')
        .insert({ estate: lease.estate, objects: toColumn(objects) })
        .onConflict('estate')
        .merge(),
    );
  }

  /** False if anybody else has held the lease since this holder took it. */
  async renew({ estate, holder }: Lease): Promise<boolean> {
    return (
      (await this.#table()
        .where({ name: estate, holder })
        .update({ lease_until: databaseTime(this.knex, LEASE_TIME) })) > 0
    );
  }

  /** @param onlyIfAbandoned - Waits one more lease period. For a replica that is already at its quota. */
  async take(
    { estate, holder }: Lease,
    onlyIfAbandoned = false,
  ): Promise<boolean> {
    const inTime = (offset: number) => databaseTime(this.knex, offset);
    await this.#table()
      .insert({ name: estate, lease_until: inTime(-1) })
      .onConflict('name')
      .ignore();
    const free = this.#table()
      .where({ name: estate })

      // No lease runs that far ahead, unless the clock was fast when it was taken.
      .whereNotBetween('lease_until', [
        inTime(onlyIfAbandoned ? -LEASE_TIME : 0),
        inTime(LEASE_TIME + 5000),
      ]);
    return (await free.update({ holder, lease_until: inTime(LEASE_TIME) })) > 0;
  }

  async release({ estate, holder }: Lease): Promise<void> {
    await this.#table()
      .where({ name: estate, holder })
      .update({ holder: null, lease_until: databaseTime(this.knex, -1) });
  }

  saveDefinitions(lease: Lease, definitions: ApiDefinition[]): Promise<void> {
    return this.#saveSetup(lease, { definitions: toColumn(definitions) });
  }

  saveNamespaces(lease: Lease, namespaces: EstateNamespaces): Promise<void> {
    return this.#saveSetup(lease, { namespaces: toColumn(namespaces) });
  }

  /** For the columns that change seldom, and share `definitions_revision`. */
  #saveSetup(lease: Lease, values: Partial<EstateRow>): Promise<void> {
    return this.#saveChange(lease, {
      ...values,
      definitions_revision: randomUUID(),
    });
  }

  /** Tells other replicas that a write has failed. The next status that is saved replaces it. */
  async saveFault(lease: Lease, error: SourceError): Promise<void> {
    this.#digests.delete(lease);
    await this.#saveChange(lease, {
      error: toColumn(error),
      revision: randomUUID(),
    });
  }

  #saveChange(lease: Lease, values: Partial<EstateRow>): Promise<void> {
    return this.#fenced(lease, values, transaction =>
      new RevisionStore(transaction).noteEstate(lease.estate, {
        isChanged: true,
      }),
    );
  }

  /** See `rewindHistory`. */
  rewind(lease: Lease, now: string): Promise<void> {
    return this.#fenced(lease, {}, transaction =>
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
    }: EstateUpdate,
  ): Promise<void> {
    const values = status && {
      assessment: toColumn(status.assessment),
      error: toColumn(status.error),
      revision: randomUUID(),
    };
    const times: Partial<EstateAssessment> = status?.assessment ?? {};
    const isLive = source === 'live';
    const digest = values && digestOf(values, times, isLive);
    const isChanged =
      digest !== this.#digests.get(lease) ||
      [changed, removedIds, failures, spans, proofs].some(
        rows => rows.length > 0,
      );
    // A write that fails may or may not have been stored.
    this.#digests.delete(lease);
    await this.#fenced(lease, values ?? {}, async transaction => {
      await new InstanceStore(transaction).apply(changed, removedIds);
      await new FailureStore(transaction).save(failures);
      const history = new HistoryStore(transaction);
      await history.addSpans(spans);
      await history.saveProofs(proofs);
      await new RevisionStore(transaction).noteEstate(lease.estate, {
        isChanged,
        seenAt: isLive ? times.observedAt : times.judgedAt,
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
      for (const table of ['instances', 'estate_access']) {
        await transaction(table)
          .whereIn('estate', gone().select('name'))
          .delete();
      }
      await new RevisionStore(transaction).forgetEstates(
        await gone().pluck('name'),
      );
      await gone().delete();
    });
  }

  /** Writes only while the lease is held. The row stays locked meanwhile, so nobody can take it in between. */
  async #fenced(
    { estate, holder }: Lease,
    values: Partial<EstateRow>,
    more?: (transaction: Knex) => PromiseLike<unknown>,
  ): Promise<void> {
    const write = async (transaction: Knex) => {
      // A process that is paused here would otherwise hold the row lock, and so the estate, indefinitely.
      if (isPostgres(this.knex))
        await transaction.raw(
          `SET LOCAL idle_in_transaction_session_timeout = ${LEASE_TIME / 2}`,
        );
      const updated = await this.#table(transaction)
        .where({ name: estate, holder })
        .update({ ...values, holder });
      if (updated === 0)
        throw new LeaseLostError(
          `Another backend now reads the estate ${estate}`,
        );
      await more?.(transaction);
    };
    // SQLite rolls back by itself when its disk is full. Knex's rollback then fails, and its error would hide the cause.
    let cause: unknown;
    await this.knex
      .transaction(transaction =>
        write(transaction).catch(error => {
          cause = error;
          throw error;
        }),
      )
      .catch(error => {
        throw cause ?? error;
      });
  }

  #table(knex = this.knex) {
    return knex<EstateRow>('estates');
  }
}
