import { InputError } from '@backstage/errors';
import type { Page, PageQuery } from 'backstage-plugin-api-readiness-common';

export const DEFAULT_LIMIT = 100;

export function encodeCursor(key: string): string {
  return Buffer.from(JSON.stringify([key])).toString('base64url');
}

export function decodeCursor(cursor: string): string {
  try {
    const [key]: unknown[] = JSON.parse(
      Buffer.from(cursor, 'base64url').toString(),
    );
    if (
      typeof key === 'string' &&
      encodeCursor(key) === cursor &&
      !key.includes('\0')
    )
      return key;
  } catch {
    // Refused below, like any other cursor that we did not make.
  }
  throw new InputError(
    'Invalid cursor. Use the nextCursor of the previous page',
  );
}

export function mapPage<T, U>(page: Page<T>, map: (item: T) => U): Page<U> {
  return { ...page, items: page.items.map(map) };
}

/** A cursor names the last item, so that a list which changes between pages skips nothing. */
export function pageOf<T>(
  all: T[],
  keyOf: (item: T) => string,
  { cursor, limit = DEFAULT_LIMIT }: PageQuery,
): Page<T> {
  const after = cursor === undefined ? undefined : decodeCursor(cursor);
  const start =
    after === undefined ? 0 : all.findIndex(item => keyOf(item) === after) + 1;
  if (after !== undefined && start === 0)
    throw new InputError(
      'The list has changed since this cursor was issued. Start again from the first page',
    );
  const items = all.slice(start, start + limit);
  const nextCursor =
    start + limit < all.length
      ? encodeCursor(keyOf(items[limit - 1]))
      : undefined;
  return { items, nextCursor, total: all.length };
}
