import { randomUUID } from 'node:crypto';
import type { Lease, LeaseStore } from '../state/LeaseStore';
import type { LeaseQuota } from './LeaseQuota';

interface Held {
  lease: Lease;
  /** It was taken because no other replica took it, and so it is kept. */
  isOverQuota: boolean;
  isLost?: boolean;
}

// We keep our own leases: Backstage's scheduler locks one run of a task, and a watch must stay on one replica between runs.
/** The leases that this replica holds. */
export class EstateLeases {
  readonly #held = new Map<string, Held>();

  /** @param beforeRelease - Stops writing the estate. */
  constructor(
    private readonly store: LeaseStore,
    private readonly quota: LeaseQuota,
    private readonly beforeRelease: (estate: string) => Promise<void>,
  ) {}

  get all(): Lease[] {
    return [...this.#held.values()].map(({ lease }) => lease);
  }

  of(estate: string): Lease | undefined {
    return this.#held.get(estate)?.lease;
  }

  async renew(): Promise<void> {
    const held = [...this.#held.values()];
    if (held.length === 0) return;
    const kept = await this.store.renew(this.all);
    for (const one of held) one.isLost = !kept.includes(one.lease);
  }

  /** Keeps, takes or hands over the lease, and says whether this replica now holds it. */
  async hold(estate: string): Promise<boolean> {
    const held = this.#held.get(estate);
    if (
      held &&
      !held.isLost &&
      (this.quota.reserve(estate) || held.isOverQuota)
    )
      return true;
    await this.release(estate);

    // Each lease gets a new holder id, so that a late write under the previous lease is rejected.
    const lease = { estate, holder: randomUUID() };
    return this.quota.take(estate, async hasRoom => {
      const isTaken = await this.store.take(lease, !hasRoom);
      if (isTaken) this.#held.set(estate, { lease, isOverQuota: !hasRoom });
      return isTaken;
    });
  }

  async release(estate: string): Promise<void> {
    const lease = this.of(estate);
    if (!lease) return;
    this.#held.delete(estate);
    await this.beforeRelease(estate);
    await this.store.release(lease);
  }
}
