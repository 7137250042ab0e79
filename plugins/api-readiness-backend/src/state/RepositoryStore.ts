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
import { MAX_SKEW } from './Clock';
import { databaseTime } from './DatabaseClock';
import { RevisionStore } from './RevisionStore';
import { areGoodRegisters, isContent, isSourceError } from './shapes';
import { inTransaction } from './inTransaction';

interface RepositoryRow {
  name: string;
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

  /** The small columns, which are cheap enough for every request. */
  async heads(): Promise<{ name: string; etag?: string; readAt?: string }[]> {
    const rows = await this.#table().select('name', 'etag', 'read_at');
    return rows.map(row => ({
      name: row.name,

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

  /** Marks a damaged repository as never read, so that it is read again in full, and no API is called usable meanwhile. */
  async #forget({ name, content }: RepositoryRow): Promise<void> {
    await inTransaction(this.knex, async knex => {
      await this.#table(knex)
        .where({ name, content })
        .update({ content: null, etag: null, read_at: null });
      await new RevisionStore(knex).noteChange(`repository ${name}`);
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
    const gone = await this.#table()
      .whereNotIn('name', configured)
      .where('tried_at', '<', triedBefore)
      .pluck('name');
    await this.#table().whereIn('name', gone).delete();
    await new RevisionStore(this.knex).forget(
      gone.map(name => `repository ${name}` as const),
    );
  }

  async #save(
    name: string,
    triedAt: number,
    contents: Contents,
    more: Partial<RepositoryRow> = {},
  ): Promise<void> {
    await this.#table()
      .insert({ name, tried_at: triedAt })
      .onConflict('name')
      .ignore();
    // SQLite works on the event loop, and the content may be megabytes.
    await yieldToEventLoop();
    const isSame = await this.#table()
      .where({ name, ...contents })
      .first('name');
    await yieldToEventLoop();
    await inTransaction(this.knex, async knex => {
      await this.#table(knex)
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
          ...(!isSame && contents),
        });
      if (!isSame)
        await new RevisionStore(knex).noteChange(`repository ${name}`);
    });
    await yieldToEventLoop();
  }

  #table(knex = this.knex) {
    return knex<RepositoryRow>('repositories');
  }
}
