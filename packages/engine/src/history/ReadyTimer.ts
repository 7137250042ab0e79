import type { Instance } from 'backstage-plugin-api-readiness-common/internal';

/** An instance that is older than this when it is first seen may have been ready already. */
const MAX_AGE = 60_000;

const MIN_SAMPLES = 3;

/** How long one instance took from its creation until it was first healthy. @public */
export interface ReadyTime {
  instance: string;
  api: string;
  readyAt: string;
  seconds: number;
}

/** Times the instances of one estate that are seen both to appear and to become healthy. @public */
export class ReadyTimer {
  /** By id, the creation time of each instance that was seen new. Undefined once it can no longer be timed. */
  readonly #started = new Map<string, number | undefined>();

  /** Returns the times of the instances that have just become healthy. */
  note(
    { changed, removed }: { changed: Instance[]; removed: { id: string }[] },
    now: Date,
  ): ReadyTime[] {
    for (const { id } of removed) this.#started.delete(id);
    return changed.flatMap(({ id, api, state, createdAt = '' }) => {
      const created = Date.parse(createdAt);
      const isWaiting = !['healthy', 'paused', 'deleting'].includes(state);
      if (!this.#started.has(id)) {
        if (Math.abs(now.getTime() - created) <= MAX_AGE)
          this.#started.set(id, isWaiting ? created : undefined);
        return [];
      }
      const start = this.#started.get(id);
      if (isWaiting || start === undefined) return [];
      this.#started.set(id, undefined);
      const seconds = Math.max(1, Math.round((now.getTime() - start) / 1000));
      return state === 'healthy'
        ? [{ instance: id, api, readyAt: now.toISOString(), seconds }]
        : [];
    });
  }

  /** Call it when the estate is not being watched, since an instance may become ready unseen. */
  interrupt(): void {
    for (const id of this.#started.keys()) this.#started.set(id, undefined);
  }
}

/** The median of some instances' times, if there are enough of them. @public */
export function usualTimeOf(
  seconds: number[],
): { seconds: number; samples: number } | undefined {
  const samples = seconds.length;
  if (samples < MIN_SAMPLES) return undefined;
  const sorted = seconds.toSorted((a, b) => a - b);
  const middle = (samples - 1) / 2;
  return {
    seconds: (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2,
    samples,
  };
}
