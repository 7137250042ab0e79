import { randomUUID } from 'node:crypto';
import type { Knex } from 'knex';

interface RevisionRow {
  topic: string;
  revision: string;
  seen_at: string | null;
}

/** Says cheaply whether anything stored has changed. Each estate has its own row, so that their writers never wait for each other. */
export class RevisionStore {
  constructor(private readonly knex: Knex) {}

  all(): Promise<RevisionRow[]> {
    return this.#table().orderBy('topic');
  }

  /** Call it after a write that readers can see, or in its transaction. */
  async noteChange(topic: string): Promise<void> {
    await this.#put({ topic }, ['revision']);
  }

  async noteEstate(
    name: string,
    { isChanged, seenAt }: { isChanged: boolean; seenAt?: string },
  ): Promise<void> {
    const columns = [
      ...(isChanged ? ['revision' as const] : []),
      ...(seenAt ? ['seen_at' as const] : []),
    ];
    if (columns.length > 0)
      await this.#put({ topic: `estate ${name}`, seen_at: seenAt }, columns);
  }

  async forgetEstates(names: string[]): Promise<void> {
    await this.#table()
      .whereIn(
        'topic',
        names.map(name => `estate ${name}`),
      )
      .delete();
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
