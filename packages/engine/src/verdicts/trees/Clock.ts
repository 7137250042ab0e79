/** The time to judge one API by. It notes when the passing of time may next change the result. */
export class Clock {
  dueAt = Infinity;

  constructor(
    private readonly time: number,
    readonly graceMinutes: number,
  ) {}

  /** Prefer `hasLasted`: whatever reads the time itself is due again at once. */
  get now(): number {
    return (this.dueAt = this.time);
  }

  hasLasted(since: string | undefined, milliseconds: number): boolean {
    const end = Date.parse(since ?? '') + milliseconds;
    if (end > this.time) this.dueAt = Math.min(this.dueAt, end);
    return end <= this.time;
  }
}
