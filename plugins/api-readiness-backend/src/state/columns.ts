import { mapStrings } from 'api-readiness-engine';
import { storableText } from 'backstage-plugin-api-readiness-common/internal';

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

/** In ISO 8601, the format of the timestamp columns. */
export function daysAgo(days: number, now = Date.now()): string {
  return new Date(now - days * 24 * 60 * 60_000).toISOString();
}
