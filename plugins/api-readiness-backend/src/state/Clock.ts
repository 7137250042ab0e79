/** A time further ahead than this was written by a clock that has since been corrected. */
export const MAX_SKEW = 60_000;

/** In milliseconds, and the same in every thread of the process. */
const monotonicTime = () => Number(process.hrtime.bigint()) / 1e6;

/** Runs on from a time that it was told. Until then, it is the process's clock. */
export class Clock {
  /** That time, less the monotonic clock. Another thread's clock can be set by it. */
  origin?: number;
  #latest = 0;

  protected set(time: number): void {
    this.origin = time - monotonicTime();
  }

  /** In Unix milliseconds. */
  now(): number {
    if (this.origin === undefined) return Date.now();
    const time = Math.round(this.origin + monotonicTime());
    // Each reading lags by its round trip. Never go backwards because of that, or a write could be dated before the previous one.
    if (time > this.#latest || time < this.#latest - MAX_SKEW)
      this.#latest = time;
    return this.#latest;
  }
}
