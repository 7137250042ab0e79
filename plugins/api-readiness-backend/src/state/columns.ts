import { mapStrings, yieldToEventLoop } from 'api-readiness-engine';
import { storableText } from 'backstage-plugin-api-readiness-common/internal';
import type { Knex } from 'knex';

export function toColumn(value: unknown): string | null {
  return value === undefined ? null : JSON.stringify(value);
}

/** Invalid JSON, or a value of the wrong shape, counts as absent, so that one damaged row stops nothing. */
export function fromColumn<T>(
  text: string | null,
  isValid: (value: T) => boolean = () => true,
): T | undefined {
  try {
    const value: T | null = JSON.parse(text ?? 'null');
    return value !== null && isValid(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Makes names from outside safe for text columns. JSON columns do not need it, because JSON escapes them. */
export function storableRow<T extends object>(row: T): T {
  return mapStrings(row, storableText);
}

/** SQLite limits how many rows and variables one statement may have. */
export function* inBatches<T>(values: T[], size = 100): Generator<T[]> {
  for (let start = 0; start < values.length; start += size)
    yield values.slice(start, start + size);
}

/** SQLite blocks the event loop, so a large write pauses after each statement of this many rows. */
const UPSERT_BATCH = 50;

/** Inserts rows, or updates those with the same `key`. Raw SQL, because for SQLite Knex writes a SELECT for each row, which is slow to build and to parse. */
export async function upsertRows<T extends Record<keyof T, Knex.Value>>(
  knex: Knex,
  table: string,
  key: (keyof T & string)[],
  rows: T[],
): Promise<void> {
  for (const batch of inBatches(rows, UPSERT_BATCH)) {
    const columns = Object.keys(batch[0]) as typeof key;
    const values = Array(batch.length).fill(`(${columns.map(() => '?')})`);
    const updates = columns
      .filter(name => !key.includes(name))
      .map(name => `${name} = excluded.${name}`);
    await knex.raw(
      `insert into ${table} (${columns}) values ${values} on conflict (${key}) do update set ${updates}`,
      batch.flatMap(row => columns.map(name => row[name])),
    );
    if (batch.length === UPSERT_BATCH) await yieldToEventLoop();
  }
}

/** In ISO 8601, the format of the timestamp columns. */
export function daysAgo(days: number, now = Date.now()): string {
  return new Date(now - days * 24 * 60 * 60_000).toISOString();
}
