import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Mapping } from '../util/json/values';

/** In characters of JSON. */
const MAX_SIZE = 20_000_000;

/** Estates mostly have the same schemas, which are most of their definitions. This cleans each once, and they share the result. */
export function sharingSchemas(
  clean: (schema: Mapping) => Mapping,
): (schema: Mapping) => Mapping {
  const known = new LRUCache<string, Mapping>({ maxSize: MAX_SIZE });
  return schema => {
    const text = JSON.stringify(schema);
    const key = hash('sha256', text);
    const shared = known.get(key) ?? clean(schema);
    known.set(key, shared, { size: text.length });
    return shared;
  };
}
