const MINUTE = 60_000;
/** Runs are a minute apart. A longer gap is a jump of the clock, or a portal that was off. */
const MAX_STEP = 10 * MINUTE;
/** One day of runs. Runs are counted, and not timed, because the clock is in doubt. */
export const RUNS_TO_TRUST = 24 * 60;

/** Times are Unix milliseconds. */
export interface TrustedTime {
  time: number;
  /** The clock, at the last run. */
  lastRun: number;
  /** The time that the clock has jumped to. Each ordinary run advances both this and `time`. */
  candidate: number;
  /** For how many runs that jump has lasted. 0 while the clock is trusted. */
  runs: number;
}

/** The trusted time after one more run. It follows a jump of the clock only once the jump has lasted. */
export function nextTrustedTime(
  last: TrustedTime | undefined,
  now: number,
): TrustedTime {
  if (!last || Math.abs(now - last.time) <= MAX_STEP)
    return { time: now, lastRun: now, candidate: now, runs: 0 };
  const gap = now - last.lastRun;
  const step = gap > 0 && gap <= MAX_STEP ? gap : 0;
  const [time, candidate] = [last.time + step, last.candidate + step];
  // A further jump ahead, such as a night with the portal off, does not restart the count for the first jump.
  const hasLasted =
    last.runs > 0 && now >= candidate && now > time === candidate > time;
  if (!hasLasted) return { time, lastRun: now, candidate: now, runs: 1 };
  return last.runs + 1 < RUNS_TO_TRUST
    ? { time, lastRun: now, candidate, runs: last.runs + 1 }
    : { time: candidate, lastRun: now, candidate: now, runs: 0 };
}
