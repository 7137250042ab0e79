import type { Knex } from 'knex';
import { Clock } from './Clock';
import { isPostgres } from './dialect';
import { nextTrustedTime, type TrustedTime } from './trustedTime';

/** SQL for the database's time in Unix milliseconds, plus `offset`. SQLite has only the process's clock. */
export function databaseTime(knex: Knex, offset = 0): Knex.Raw<number> {
  return isPostgres(knex)
    ? knex.raw('((extract(epoch from clock_timestamp()) * 1000)::bigint + ?)', [
        offset,
      ])
    : knex.raw('?', [Date.now() + offset]);
}

/** An older claim on a notification was left by a backend that died while sending. */
export const CLAIM_TIME = 2 * 60_000;

/** The condition that a column holds no recent time. A time far in the future does not count as recent. */
export function isNotWithin(knex: Knex, column: string, age: number) {
  return (query: Knex.QueryBuilder): Knex.QueryBuilder =>
    query
      .whereNull(column)
      .orWhereNotBetween(column, [
        databaseTime(knex, -age),
        databaseTime(knex, age),
      ]);
}

/** The one clock that all replicas share. */
export class DatabaseClock extends Clock {
  constructor(private readonly knex: Knex) {
    super();
  }

  /** Reads the database's time. Each heartbeat calls it, so that `now` needs no query. */
  async read(): Promise<void> {
    if (!isPostgres(this.knex)) return;
    const { rows } = await this.knex.raw('select ? as time', [
      databaseTime(this.knex),
    ]);
    this.set(Number(rows[0].time));
  }

  /** The time as of the last `advanceTrusted`, which a jump of the clock does not move. */
  async trusted(): Promise<number> {
    return (await this.#loadTrusted())?.time ?? this.now();
  }

  /** Call it once a minute, on one replica. Returns the time that retention may use. */
  async advanceTrusted(): Promise<number> {
    const now = this.now();
    const { lastRun, ...next } = nextTrustedTime(
      await this.#loadTrusted(),
      now,
    );
    await this.knex('trusted_time')
      .insert({ id: 1, ...next, last_run: lastRun })
      .onConflict('id')
      .merge();
    return Math.min(next.time, now);
  }

  async #loadTrusted(): Promise<TrustedTime | undefined> {
    const row = await this.knex('trusted_time').first();
    return (
      row && {
        time: Number(row.time),
        lastRun: Number(row.last_run),
        candidate: Number(row.candidate),
        runs: row.runs,
      }
    );
  }
}
