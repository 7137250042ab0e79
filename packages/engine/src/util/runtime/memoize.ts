const MAX_CHARACTERS = 500_000;

/** Caches the results of a pure function of a string. An estate repeats a few strings many times. */
export function memoize<T>(compute: (text: string) => T): (text: string) => T {
  // Cleared when full, because LRU bookkeeping would cost more than most results do.
  const cache = new Map<string, T>();
  let characters = 0;
  return text => {
    const known = cache.get(text);
    if (known !== undefined || cache.has(text)) return known as T;
    const value = compute(text);
    if (text.length >= MAX_CHARACTERS) return value;
    if (characters + text.length >= MAX_CHARACTERS) {
      cache.clear();
      characters = 0;
    }
    characters += text.length + 1;
    cache.set(text, value);
    return value;
  };
}

/** Interns a string, so that thousands of objects share one copy of it. */
export const shared = memoize(text => text);
