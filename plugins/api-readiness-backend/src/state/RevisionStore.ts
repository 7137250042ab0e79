import { randomUUID } from 'node:crypto';
import type { Knex } from 'knex';
import type { Lease } from './LeaseStore';

/** A part of the stored state. `estate` is an estate's status and rows, and `setup` its definitions and namespaces. */
export type Topic =
  | 'failures'
  | 'history'
  | 'requests'
  | 'reviews'
  | `${'estate' | 'setup' | 'repository'} ${string}`;

export const topicsOfEstate = (name: string): Topic[] => [
  `estate ${name}`,
  `setup ${name}`,
];

interface RevisionRow {
  topic: Topic;
  revision: string;
  /** An estate's heartbeat times. They move without a new revision. */
  seen_at: string | null;
  judged_at: string | null;
}

/** An estate's times that move without a change. */
export interface Heartbeat {
  /** When a backend last watched it. */
  seenAt: string;
  judgedAt?: string;
}

export const heartbeatIn = (row?: RevisionRow): Partial<Heartbeat> => ({
  seenAt: row?.seen_at ?? undefined,
  judgedAt: row?.judged_at ?? undefined,
});

export type Revisions = Map<Topic, RevisionRow>;

/** The one way to know that stored state has changed. Each estate has its own rows, so that writers never wait for each other. */
export class RevisionStore {
  constructor(private readonly knex: Knex) {}

  /** One small query. Read it before the state that it is about, so that a cache is never older than its revision. */
  async all(): Promise<Revisions> {
    const rows = await this.#table().orderBy('topic');
    return new Map(rows.map(row => [row.topic, row]));
  }

  async of(topic: Topic): Promise<string | undefined> {
    return (await this.#table().where({ topic }).first())?.revision;
  }

  /** Call it with every write that readers can see. If they cache the topic without expiry, call it in the write's transaction. */
  async noteChange(topic: Topic): Promise<void> {
    await this.#put({ topic }, ['revision']);
  }

  async heartbeatOf(estate: string): Promise<Partial<Heartbeat>> {
    return heartbeatIn(
      await this.#table().where('topic', `estate ${estate}`).first(),
    );
  }

  /** `noteChange` for an estate's status, with its heartbeat if it has one. */
  async noteEstate(
    name: string,
    heartbeat?: Partial<Heartbeat>,
  ): Promise<void> {
    const { seenAt = null, judgedAt = null } = heartbeat ?? {};
    await this.#put(
      { topic: `estate ${name}`, seen_at: seenAt, judged_at: judgedAt },
      heartbeat ? ['revision', 'seen_at', 'judged_at'] : ['revision'],
    );
  }

  /** One statement, which checks the lease too. False if nothing was written. */
  async beat(
    { estate, holder }: Lease,
    { seenAt, judgedAt }: Heartbeat,
  ): Promise<boolean> {
    const updated = await this.#table()
      .where('topic', `estate ${estate}`)
      .whereExists(this.knex('estates').where({ name: estate, holder }))
      .update({ seen_at: seenAt, judged_at: judgedAt });
    return updated > 0;
  }

  async forget(topics: Topic[]): Promise<void> {
    await this.#table().whereIn('topic', topics).delete();
  }

  #put(row: Partial<RevisionRow>, columns: (keyof RevisionRow)[]) {
    return this.#table()
      .insert({ ...row, revision: randomUUID() })
      .onConflict('topic')
      .merge(columns);
  }

  #table() {
    return this.knex<RevisionRow>('revisions');
  }
}
