import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';

/** A session counts as a viewer for this long. An open page polls more often than this. */
const PRESENCE = 25_000;
/** Up to this many viewers, pages refresh on every change. */
const FEW = 15;
/**
 * Each viewer beyond `FEW` adds this many milliseconds between refreshes, because each request costs a permission
 * check.
 */
const TIME_PER_VIEWER = 75;

/** The sessions that have a page open on this replica. */
export class Audience {
  readonly #sessions = new LRUCache<string, true>({ max: 1000, ttl: PRESENCE });

  note(authorization = ''): void {
    this.#sessions.set(hash('sha256', authorization), true);
  }

  /** The milliseconds that each page should leave between refreshes. Undefined while there are few. */
  pace(): number | undefined {
    this.#sessions.purgeStale();
    const { size } = this.#sessions;
    return size > FEW ? (size - FEW) * TIME_PER_VIEWER : undefined;
  }
}
