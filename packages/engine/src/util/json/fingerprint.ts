import { createHash } from 'node:crypto';
import { isMapping } from './values';

/** A short hash of a JSON value that does not depend on the order of its keys. @public */
export function fingerprint(value: unknown): string {
  const text = JSON.stringify(value ?? null, (_, item: unknown) =>
    isMapping(item)
      ? Object.fromEntries(
          Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)),
        )
      : item,
  );
  return createHash('sha256').update(text).digest('hex').slice(0, 24);
}

/** Whether two values are the same as JSON, whatever the order of their keys. */
export function isSameValue(a: unknown, b: unknown): boolean {
  return typeof a === 'object' && typeof b === 'object'
    ? fingerprint(a) === fingerprint(b)
    : a === b;
}
