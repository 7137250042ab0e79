import { LRUCache } from 'lru-cache';

const MAX_CHARACTERS = 500_000;

/** Caches the results of a pure function of a string. An estate repeats a few strings many times. */
export function memoize<T>(compute: (text: string) => T): (text: string) => T {
  // A result is wrapped, since the cache cannot hold `undefined`.
  const cache = new LRUCache<string, { value: T }>({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: (_, text) => text.length + 1,
  });
  return text => {
    let entry = cache.get(text);
    if (!entry) cache.set(text, (entry = { value: compute(text) }));
    return entry.value;
  };
}

/** Interns a string, so that thousands of objects share one copy of it. */
export const shared = memoize(text => text);
