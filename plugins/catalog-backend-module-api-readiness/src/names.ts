import { createHash } from 'node:crypto';

const MAX_LENGTH = 63;
const HASH_LENGTH = 12;
const VALID = /^[a-z0-9](?:[a-z0-9._-]*[a-z0-9])?$/;
const HASHED = new RegExp(`(?:^|_)[0-9a-f]{${HASH_LENGTH}}$`);

/**
 * Maps any text to a unique, valid entity name. A name that had to be changed ends in a hash of the
 * original. So does one that already ends in something like a hash, to avoid collisions.
 */
export function entityName(original: string): string {
  if (
    VALID.test(original) &&
    original.length <= MAX_LENGTH &&
    !HASHED.test(original)
  )
    return original;
  const hash = createHash('sha256')
    .update(original)
    .digest('hex')
    .slice(0, HASH_LENGTH);
  const readable = original
    .toLowerCase()
    .replace(/[^a-z0-9.]+/g, '-')
    .slice(0, MAX_LENGTH - HASH_LENGTH - 1)
    .replace(/^[.-]+|[.-]+$/g, '');
  return readable ? `${readable}_${hash}` : hash;
}
