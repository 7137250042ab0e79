import type { Knex } from 'knex';
import { databaseTime, MAX_SKEW } from './DatabaseClock';

/** After this long without a heartbeat, a replica no longer counts. */
export const MAX_SILENCE = 20_000;

export class ReplicaStore {
  constructor(private readonly knex: Knex) {}

  /** Records this replica's heartbeat and its rules of redaction, and returns the number of live replicas. */
  async beat(id: string, rules?: string): Promise<number> {
    await this.knex('replicas')
      .insert({ id, seen_at: databaseTime(this.knex), rules: rules ?? null })
      .onConflict('id')
      .merge();
    await this.knex('replicas')
      .whereNotBetween('seen_at', [
        databaseTime(this.knex, -MAX_SILENCE),
        databaseTime(this.knex, MAX_SILENCE),
      ])
      .delete();
    const [{ total }] = await this.knex('replicas').count({ total: '*' });
    return Math.max(1, Number(total));
  }

  /** Whether the clock has been set back since a replica's last heartbeat. Call it before `beat`, which clears such heartbeats. */
  async hasFutureHeartbeat(): Promise<boolean> {
    const row = await this.knex('replicas')
      .where('seen_at', '>', databaseTime(this.knex, MAX_SKEW))
      .first('id');
    return row !== undefined;
  }

  async leave(id: string): Promise<void> {
    await this.knex('replicas').where({ id }).delete();
  }
}
