import { randomUUID } from 'node:crypto';
import { ReplicaStore } from '../database/ReplicaStore';

/** This replica's part of the estates: no more than an equal share, rounded up. */
export class Share {
  readonly #id = randomUUID();
  readonly #held = new Set<string>();
  #most: number;

  constructor(
    private readonly replicas: ReplicaStore,
    private readonly estates: number,
  ) {
    this.#most = estates;
  }

  async beat(): Promise<void> {
    this.#most = Math.ceil(this.estates / (await this.replicas.beat(this.#id)));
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
