import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';

/** An open page asks more often than this. */
const PRESENCE = 25_000;
/** This many viewers may follow every change. */
const FEW = 15;
/** Each request costs a permission check, so a crowd shares about one in this many milliseconds. */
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
