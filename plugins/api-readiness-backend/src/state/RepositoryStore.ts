import { randomUUID } from 'node:crypto';
import {
  fromJsonLines,
  toJsonLines,
  yieldToEventLoop,
  type ParsedRegister,
  type RepositoryContent,
  type RepositoryReading,
} from 'api-readiness-engine';
import type { SourceError } from 'backstage-plugin-api-readiness-common';
import type { Knex } from 'knex';
import { fromColumn, toColumn } from './columns';
import { databaseTime, MAX_SKEW } from './DatabaseClock';
import { RevisionStore } from './RevisionStore';
import { areGoodRegisters, isContent, isSourceError } from './shapes';

interface RepositoryRow {
  name: string;
  revision: string;
  etag: string | null;
  content: string | null;
  last_good_registers: string | null;
  error: string | null;
  read_at: string | null;
  tried_at: number;
}

type Contents = Partial<
  Pick<RepositoryRow, 'content' | 'last_good_registers' | 'error'>
>;

async function parseContent(
  text: string,
): Promise<RepositoryContent | undefined> {
  try {
    const content = await fromJsonLines<RepositoryContent>(text);
    return isContent(content) ? content : undefined;
  } catch {
    return undefined;
  }
}

export class RepositoryStore {
  constructor(private readonly knex: Knex) {}

  /** Cheap enough for every request, which uses it to check whether its cache is current. */
  async heads(): Promise<
    { name: string; revision: string; etag?: string; readAt?: string }[]
  > {
    const rows = await this.#table().select(
      'name',
      'revision',
      'etag',
      'read_at',
    );
    return rows.map(row => ({
      name: row.name,
      revision: row.revision,
      etag: row.etag ?? undefined,
      readAt: row.read_at ?? undefined,
    }));
  }

  async load(name: string): Promise<RepositoryReading> {
    const row = await this.#table().where({ name }).first();
    if (!row) return { name };
    const content =
      row.content === null ? undefined : await parseContent(row.content);
    const isDamaged = row.content !== null && !content;
    if (isDamaged) await this.#forget(row);
    return {
      name,
      content,
      lastGoodRegisters: fromColumn(row.last_good_registers, areGoodRegisters),
      error: fromColumn(row.error, isSourceError),
      readAt: isDamaged ? undefined : (row.read_at ?? undefined),
    };
  }

  /** Has it count as never read, so that it is read again in full, and no API is called usable meanwhile. */
  async #forget({ name, revision }: RepositoryRow): Promise<void> {
    await this.#table()
      .where({ name, revision })
      .update({
        content: null,
        etag: null,
        read_at: null,
        revision: randomUUID(),
      })
      // A full disk must not stop the read. The next one tries again.
      .catch(() => {});
  }

  /**
   * @param triedAt - When the read began. A replica that was paused since then overwrites nothing newer.
   * @param read - Absent if the repository was found unchanged.
   */
  async saveRead(
    name: string,
    triedAt: number,
    read?: { content: RepositoryContent; etag?: string },
  ): Promise<void> {
    const contents = {
      error: null,
      ...(read && { content: await toJsonLines(read.content) }),
    };
    return this.#save(name, triedAt, contents, {
      read_at: new Date(triedAt).toISOString(),
      ...(read && { etag: read.etag ?? null }),
    });
  }

  /** Keeps the content of the last successful read. */
  saveError(name: string, triedAt: number, error: SourceError): Promise<void> {
    return this.#save(name, triedAt, { error: toColumn(error) });
  }

  saveLastGoodRegisters(
    name: string,
    triedAt: number,
    registers: ParsedRegister[],
  ): Promise<void> {
    return this.#save(name, triedAt, {
      last_good_registers: toColumn(registers),
    });
  }

  /** Deletes repositories that left the config, and that no replica has tried to read since `triedBefore`. */
  async prune(configured: string[], triedBefore: number): Promise<void> {
    await this.#table()
      .whereNotIn('name', configured)
      .where('tried_at', '<', triedBefore)
      .delete();
  }

  async #save(
    name: string,
    triedAt: number,
    contents: Contents,
    more: Partial<RepositoryRow> = {},
  ): Promise<void> {
    await this.#table()
      .insert({ name, revision: '', tried_at: triedAt })
      .onConflict('name')
      .ignore();
    // SQLite works on the event loop, and the content may be megabytes.
    await yieldToEventLoop();
    const isSame = await this.#table()
      .where({ name, ...contents })
      .first('name');
    await yieldToEventLoop();
    await this.#table()
      .where({ name })
      // A timestamp from a clock that ran far ahead must not block all later writes.
      .where(row =>
        row
          .where('tried_at', '<=', triedAt)
          .orWhere('tried_at', '>', databaseTime(this.knex, MAX_SKEW)),
      )
      .update({
        ...more,
        tried_at: triedAt,
        ...(!isSame && { ...contents, revision: randomUUID() }),
      });
    if (!isSame) await new RevisionStore(this.knex).noteChange('repositories');
    await yieldToEventLoop();
  }

  #table() {
    return this.knex<RepositoryRow>('repositories');
  }
}
