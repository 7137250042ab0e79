import { randomInt } from 'node:crypto';
import { isMapping } from '../util/json/values';
import { shared } from '../util/runtime/memoize';

const MAX_VALUES = 64;
const MAX_DEPTH = 8;
const FIELD_NAME = /^[A-Za-z][\w-]{0,62}$/;
/** A shorter value would be found in an error by chance, and errors do not quote a longer one whole. */
const [MIN_LENGTH, MAX_LENGTH] = [3, 256];

/** New in each process, so that a hash means nothing outside it. */
const SEED = randomInt(2 ** 31);

/** FNV-1a, cut to 30 bits, which V8 stores without an allocation. */
export function hashOf(value: string): number {
  let hash = SEED;
  for (let i = 0; i < value.length; i++)
    hash = Math.imul(hash ^ value.charCodeAt(i), 0x01000193);
  return hash >>> 2;
}

/** Hashes of the strings and numbers in a request's `spec`, by which to tell later that an error quotes one. They are never stored. */
export class ValueHashes {
  /** Each field's path, followed by the hash of its value. One flat list takes the least memory. */
  readonly #entries: (string | number)[];

  /** @param ignored - The fields of `spec` that a controller fills in. */
  constructor(spec: unknown, ignored: ReadonlySet<string>) {
    const entries: (string | number)[] = [];
    function add(value: unknown, path: string, depth: number): void {
      if (entries.length >= 2 * MAX_VALUES || depth > MAX_DEPTH) return;
      if (typeof value === 'string' || typeof value === 'number') {
        const text = String(value);
        if (text.length >= MIN_LENGTH && text.length <= MAX_LENGTH)
          entries.push(shared(path), hashOf(text));
      } else if (Array.isArray(value)) {
        for (const item of value) add(item, path, depth + 1);
      } else if (isMapping(value)) {
        for (const key of Object.keys(value))
          if (depth > 0 || !ignored.has(key))
            add(
              value[key],
              FIELD_NAME.test(key) ? `${path}.${key}` : path,
              depth + 1,
            );
      }
    }
    add(spec, 'spec', 0);
    this.#entries = entries.slice();
  }

  /** The path of the first field with this value, without list indexes. */
  fieldWith(hash: number): string | undefined {
    const index = this.#entries.indexOf(hash);
    return index > 0 ? String(this.#entries[index - 1]) : undefined;
  }

  /** The hash of the first value at a path. */
  hashAt(field: string): number | undefined {
    const index = this.#entries.indexOf(field);
    return index < 0 ? undefined : Number(this.#entries[index + 1]);
  }

  /** Deletes its own hashes from a set. */
  removeFrom(hashes: Set<number>): void {
    for (const entry of this.#entries)
      if (typeof entry === 'number') hashes.delete(entry);
  }

  toJSON(): undefined {
    return undefined;
  }
}
