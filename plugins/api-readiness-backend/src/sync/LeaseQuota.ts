import { randomUUID } from 'node:crypto';
import { MAX_SILENCE, ReplicaStore } from '../database/ReplicaStore';

/** Two of the others' turns to renew. */
const TAKEOVER_DELAY = 10_000;

/** This replica's part of the estates: no more than an equal share, rounded up. */
export class LeaseQuota {
  readonly #id = randomUUID();
  readonly #held = new Set<string>();
  #most: number;
  #beatAt = Date.now();
  #waitUntil = 0;

  constructor(
    private readonly replicas: ReplicaStore,
    private readonly estates: number,
  ) {
    this.#most = estates;
  }

  async beat(): Promise<void> {
    this.#most = Math.ceil(this.estates / (await this.replicas.beat(this.#id)));
    if (this.#isCutOff) this.#waitUntil = Date.now() + TAKEOVER_DELAY;
    this.#beatAt = Date.now();
  }

  get #isCutOff(): boolean {
    return Date.now() - this.#beatAt > MAX_SILENCE;
  }

  /** After the database was away, every lease has run out, and its holder has unsaved work and the first right to it. */
  get mayTakeMore(): boolean {
    return !this.#isCutOff && Date.now() >= this.#waitUntil;
  }

  leave(): Promise<void> {
    return this.replicas.leave(this.#id);
  }

  /** Counts the estate as held, if there is room for it. If not, it no longer counts. */
  reserve(estate: string): boolean {
    this.#held.delete(estate);
    if (this.#held.size >= this.#most) return false;
    this.#held.add(estate);
    return true;
  }

  drop(estate: string): void {
    this.#held.delete(estate);
  }
}
