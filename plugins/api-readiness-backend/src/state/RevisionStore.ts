import { randomUUID } from 'node:crypto';
import type { Knex } from 'knex';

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

  async noteEstate(
    name: string,
    {
      isChanged,
      seenAt,
      judgedAt,
    }: { isChanged: boolean; seenAt?: string; judgedAt?: string },
  ): Promise<void> {
    const columns: (keyof RevisionRow)[] = isChanged ? ['revision'] : [];
    if (seenAt) columns.push('seen_at', 'judged_at');
    if (columns.length > 0)
      await this.#put(
        { topic: `estate ${name}`, seen_at: seenAt, judged_at: judgedAt },
        columns,
      );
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
