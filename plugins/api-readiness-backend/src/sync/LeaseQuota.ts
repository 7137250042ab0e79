import { MAX_SILENCE } from '../state/ReplicaStore';

/** Long enough for the other replicas to renew their leases twice. */
const TAKEOVER_DELAY = 10_000;

/** Limits how many estates this replica holds: an equal share, rounded up. */
export class LeaseQuota {
  readonly #held = new Set<string>();
  #max: number;
  #beatAt = performance.now();
  #waitUntil = 0;
  #takes: Promise<unknown> = Promise.resolve();

  constructor(private readonly estates: number) {
    this.#max = estates;
  }

  /** Call it after each heartbeat, with the number of replicas that watch. */
  shareAmong(replicas: number): void {
    this.#max = Math.ceil(this.estates / replicas);
    if (this.#isCutOff) this.#waitUntil = performance.now() + TAKEOVER_DELAY;
    this.#beatAt = performance.now();
  }

  get #isCutOff(): boolean {
    return performance.now() - this.#beatAt > MAX_SILENCE;
  }

  /** After a database outage every lease has expired. Their holders have unsaved work, so they get time to renew first. */
  get mayTakeMore(): boolean {
    return !this.#isCutOff && performance.now() >= this.#waitUntil;
  }

  /** Reserves a place in the quota for the estate. If there is no room, releases any place that it had. */
  reserve(estate: string): boolean {
    this.#held.delete(estate);
    if (this.#held.size >= this.#max) return false;
    this.#held.add(estate);
    return true;
  }

  /** Tries to take a lease, one estate at a time. Otherwise a failing attempt could hold the last place while a free estate needs it. */
  take(
    estate: string,
    attempt: (hasRoom: boolean) => Promise<boolean>,
  ): Promise<boolean> {
    const taking = this.#takes.then(async () => {
      let isTaken = false;
      try {
        isTaken = this.mayTakeMore && (await attempt(this.reserve(estate)));
        return isTaken;
      } finally {
        if (!isTaken) this.#held.delete(estate);
      }
    });
    this.#takes = taking.catch(() => {});
    return taking;
  }
}
