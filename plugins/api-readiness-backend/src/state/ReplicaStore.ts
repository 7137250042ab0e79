import type { Knex } from 'knex';
import type { Role } from '../config/settings';
import { MAX_SKEW } from './Clock';
import { databaseTime } from './DatabaseClock';

/** After this long without a heartbeat, a replica no longer counts. */
export const MAX_SILENCE = 20_000;

export interface Replica {
  id: string;
  role: Role;
  /** A hash of its rules of redaction. */
  rules?: string;
}

export class ReplicaStore {
  constructor(private readonly knex: Knex) {}

  /** Records this replica's heartbeat, and returns the number of live replicas that watch estates. */
  async beat({ id, role, rules }: Replica): Promise<number> {
    const inTime = (offset: number) => databaseTime(this.knex, offset);
    await this.knex('replicas')
      .insert({ id, role, seen_at: inTime(0), rules: rules ?? null })
      .onConflict('id')
      .merge();
    await this.knex('replicas')
      .where('seen_at', '<', inTime(-MAX_SILENCE))
      // Each role has its own tasks to restart, so each must see that the clock was set back.
      .orWhere(query =>
        query.where({ role }).where('seen_at', '>', inTime(MAX_SILENCE)),
      )
      .delete();
    const [{ total }] = await this.knex('replicas')
      .whereNot({ role: 'serve' })
      .where('seen_at', '<=', inTime(MAX_SILENCE))
      .count({ total: '*' });
    return Math.max(1, Number(total));
  }

  /** Whether the clock has been set back since the last heartbeat of a replica in this role. Call it before `beat`, which clears such heartbeats. */
  async hasFutureHeartbeat(role: Role): Promise<boolean> {
    const row = await this.knex('replicas')
      .where({ role })
      .where('seen_at', '>', databaseTime(this.knex, MAX_SKEW))
      .first('id');
    return row !== undefined;
  }

  async leave(id: string): Promise<void> {
    await this.knex('replicas').where({ id }).delete();
  }
}
