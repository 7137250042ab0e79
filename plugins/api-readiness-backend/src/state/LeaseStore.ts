import type { Knex } from 'knex';
import { databaseTime } from './DatabaseClock';
import { inTransaction } from './inTransaction';

interface LeaseRow {
  name: string;
  holder: string | null;
  lease_until: number;
}

/** The right of one backend process to write one estate. */
export interface Lease {
  estate: string;
  holder: string;
}

/** Another process has taken the estate over, so nothing was written. */
export class LeaseLostError extends Error {}

export const LEASE_TIME = 30_000;

/** Sets `columns` in the estate's row and runs `write`, if the lease is still held. The row stays locked, so nobody can take the lease in between. */
export function whileLeased(
  knex: Knex,
  { estate, holder }: Lease,
  columns: object,
  write: (transaction: Knex) => PromiseLike<unknown>,
): Promise<void> {
  return inTransaction(
    knex,
    async transaction => {
      const updated = await transaction('estates')
        .where({ name: estate, holder })
        .update({ ...columns, holder });
      if (updated === 0)
        throw new LeaseLostError(
          `Another backend now reads the estate ${estate}`,
        );
      await write(transaction);
    },
    // What a power cut loses of this is read from the estate again.
    { maxIdle: LEASE_TIME / 2, isDurable: false },
  );
}

export class LeaseStore {
  constructor(private readonly knex: Knex) {}

  /** Renews them in one statement, and returns those that nobody else has held since they were taken. */
  async renew(leases: Lease[]): Promise<Lease[]> {
    const holders = leases.map(({ holder }) => holder);
    // Locked in the order that a purge locks them, or the two could deadlock.
    const held = this.#table()
      .whereIn('holder', holders)
      .orderBy('name')
      .forUpdate()
      .select('name');
    const rows = await this.#table()
      .whereIn('name', held)
      .update({ lease_until: databaseTime(this.knex, LEASE_TIME) }, ['holder']);
    return leases.filter(({ holder }) =>
      rows.some(row => row.holder === holder),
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

  #table() {
    return this.knex<LeaseRow>('estates');
  }
}
