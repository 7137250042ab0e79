import { randomUUID } from 'node:crypto';
import type { Knex } from 'knex';
import { CLAIM_TIME, databaseTime, isNotWithin } from './DatabaseClock';

type Subject = { api: string; estate: string };
type Watch = Subject & { user_ref: string };

interface WatchRow extends Watch {
  id: string;
  requestable_since: number | null;
  claimed_at: number | null;
}

/** Who waits for an API to become requestable. A row is deleted once its user has been told. */
export class WatchStore {
  constructor(private readonly knex: Knex) {}

  async add(watch: Watch): Promise<void> {
    await this.#table()
      .insert({ id: randomUUID(), ...watch })
      .onConflict(['api', 'estate', 'user_ref'])
      .ignore();
  }

  async remove(watch: Watch | { id: string }): Promise<void> {
    await this.#table().where(watch).delete();
  }

  estatesOf(user: string, api: string): Promise<string[]> {
    return this.#table()
      .where({ user_ref: user, api })
      .orderBy('estate')
      .pluck('estate');
  }

  /** Each API and estate that somebody waits for, and whether it was last seen requestable. */
  async subjects(): Promise<(Subject & { wasRequestable: boolean })[]> {
    const rows: (Subject & { since: unknown })[] = await this.#table()
      .groupBy('api', 'estate')
      .select('api', 'estate')
      .max({ since: 'requestable_since' });
    return rows.map(({ since, ...subject }) => ({
      ...subject,
      wasRequestable: since !== null,
    }));
  }

  async markRefusing(subject: Subject): Promise<void> {
    await this.#table()
      .where(subject)
      .whereNotNull('requestable_since')
      .update({ requestable_since: null });
  }

  /** Returns the watches for which the API has now been requestable for `settle` milliseconds. */
  async markRequestable(subject: Subject, settle: number): Promise<WatchRow[]> {
    const now = databaseTime(this.knex);
    await this.#table()
      .where(subject)
      // A time in the future was written by a clock that has since been corrected.
      .where(row =>
        row
          .whereNull('requestable_since')
          .orWhere('requestable_since', '>', now),
      )
      .update({ requestable_since: now });
    return this.#table()
      .where(subject)
      .where('requestable_since', '<=', databaseTime(this.knex, -settle));
  }

  /** Takes the right to send a notification. False if it was cancelled, or another replica came first. */
  async claim(id: string): Promise<boolean> {
    const claimed = await this.#table()
      .where({ id })
      .where(isNotWithin(this.knex, 'claimed_at', CLAIM_TIME))
      .update({ claimed_at: databaseTime(this.knex) });
    return claimed > 0;
  }

  async release(id: string): Promise<void> {
    await this.#table().where({ id }).update({ claimed_at: null });
  }

  /** A user who waits under both names keeps one watch. */
  async moveEstate(from: string, to: string): Promise<void> {
    for (const row of await this.#table().where({ estate: from })) {
      await this.remove({ id: row.id });
      await this.#table()
        .insert({ ...row, estate: to })
        .onConflict()
        .ignore();
    }
  }

  #table() {
    return this.knex<WatchRow>('watches');
  }
}
