import { LRUCache } from 'lru-cache';
import type { Answer } from './Answer';

/** Cached responses expire at each multiple of this time, because some depend on the clock, such as a data age. */
export const TIME_SLOT = 20_000;
const MAX_ANSWERS = 5000;
const MAX_BYTES = 32 * 2 ** 20;

/** An answer can differ only if this does. */
export const versionOf = (revision: string): string =>
  `${revision} ${Math.floor(Date.now() / TIME_SLOT)}`;

/** Builds each answer once for each revision, however many readers ask at once. */
export class AnswerCache {
  readonly #entries: LRUCache<
    string,
    { version: string; answer: Promise<Answer> }
  >;

  constructor(maxSize = MAX_BYTES) {
    this.#entries = new LRUCache({ max: MAX_ANSWERS, maxSize });
  }

  /** @param revision - Read before `build` starts, so that an answer is never older than its revision. */
  async get(
    key: string,
    revision: string,
    build: () => Promise<Answer>,
  ): Promise<Answer> {
    const entries = this.#entries;
    const version = versionOf(revision);
    const known = entries.get(key);
    if (known?.version === version) return known.answer;

    const entry = { version, answer: build() };
    entries.set(key, entry, { size: key.length });
    try {
      const answer = await entry.answer;
      // LRUCache updates an entry's size only when it is given a new value.
      if (entries.peek(key) === entry)
        entries.set(
          key,
          { ...entry },
          { size: key.length + answer.body.length },
        );
      return answer;
    } catch (error) {
      if (entries.peek(key) === entry) entries.delete(key);
      throw error;
    }
  }
}
