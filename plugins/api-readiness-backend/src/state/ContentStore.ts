import { hash } from 'node:crypto';
import type { Knex } from 'knex';
import { inBatches, upsertRows } from './columns';

/** The tables in which an estate has a set of rows that never change: a changed value is another row. */
export const CONTENT_TABLES = [
  'assessment_rows',
  'finding_details',
  'definitions',
] as const;
export type ContentTable = (typeof CONTENT_TABLES)[number];

export interface ContentRow {
  /** A hash of `body`. */
  id: string;
  /** JSON. */
  body: string;
}

export interface RowChanges {
  added?: ContentRow[];
  removedIds?: string[];
}

export const idOfBody = (body: string): string =>
  hash('sha256', body, 'base64url').slice(0, 16);

export function contentRow(value: unknown): ContentRow {
  const body = JSON.stringify(value);
  return { id: idOfBody(body), body };
}

/** One estate's rows in one of those tables. */
export class ContentStore {
  constructor(
    private readonly knex: Knex,
    private readonly table: ContentTable,
    private readonly estate: string,
  ) {}

  ids(): Promise<string[]> {
    return this.#own().pluck('id');
  }

  rows(ids: string[]): Promise<ContentRow[]> {
    return this.#own().whereIn('id', ids).select('id', 'body');
  }

  async apply({ added = [], removedIds = [] }: RowChanges): Promise<void> {
    const { knex, table, estate } = this;
    for (const ids of inBatches(removedIds, 500))
      await this.#own().whereIn('id', ids).delete();
    // A row that is there already may be damaged.
    await upsertRows(
      knex,
      table,
      ['estate', 'id'],
      added.map(({ id, body }) => ({ estate, id, body })),
    );
  }

  #own() {
    const { knex, table, estate } = this;
    return knex<ContentRow & { estate: string }>(table).where({ estate });
  }
}
