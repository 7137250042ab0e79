import {
  DAY,
  type Times,
} from 'backstage-plugin-api-readiness-common/internal';

/** How an API's time counts. While it is not installed, it does not count at all. @public */
export type Standing = 'requestable' | 'blocked' | 'unknown';

/** @public */
export type Outcome = 'worked' | 'failed' | 'mistakes';

/** @public */
export type Duration =
  'ready' | 'review' | 'delivery' | 'provisioning' | 'recover';

/** A standing counts milliseconds. `ready 45` counts the instances that took 45 seconds. @public */
export type Counter =
  Standing | Outcome | 'made' | `${Duration} ${number}` | `cause ${string}`;

/** @public */
export type Totals = Partial<Record<Counter, number>>;

/**
 * The totals of one API on one estate, from when it was first seen until the end of a day. A period's figures are
 * the difference of two of these, however long it is. A day on which nothing changed has none.
 *
 * @public
 */
export interface DayTotals {
  day: string;
  totals: Totals;
  standing?: Standing;
  /** When `standing` began, in Unix milliseconds. The time since then is not in `totals` yet. */
  since: number;
  instances?: number;
}

/** The UTC day of a time. @public */
export const dayOf = (time: number): string =>
  new Date(time).toISOString().slice(0, 10);

export const daysAfter = (day: string, days: number): string =>
  dayOf(Date.parse(day) + days * DAY);

export function count(totals: Totals, counter: Counter, by = 1): void {
  totals[counter] = (totals[counter] ?? 0) + by;
}

/** Two significant figures keep the number of counters small. */
export const roundSeconds = (milliseconds: number): number =>
  Number(Math.max(0, Math.round(milliseconds / 1000)).toPrecision(2));

/** Ends the current standing at a time, and begins another. @public */
export function withStanding(
  last: DayTotals,
  standing: Standing | undefined,
  time: number,
): DayTotals {
  // Earlier days may have been reported already, so time is never taken back.
  const since = Math.max(time, last.since, Date.parse(last.day));
  const totals = { ...last.totals };
  if (last.standing) count(totals, last.standing, since - last.since);
  return { ...last, day: dayOf(since), totals, standing, since };
}

/** For totals that a fast clock dated in the future. Its jump was counted as unknown time. @public */
export function rewoundTo(last: DayTotals, now: number): DayTotals {
  const jump = Math.max(0, last.since - now);
  const unknown = Math.max(0, (last.totals.unknown ?? 0) - jump);
  return {
    ...last,
    day: dayOf(now),
    totals: { ...last.totals, unknown },
    since: last.since - jump,
  };
}

/** @param counts - How many times each number of seconds was seen. */
export function timesOf(
  counts: [seconds: number, count: number][],
): Times | undefined {
  const sorted = counts.toSorted(([a], [b]) => a - b);
  const samples = sorted.reduce((sum, [, times]) => sum + times, 0);
  function percentile(share: number): number {
    let rank = Math.ceil((samples * share) / 100);
    return sorted.find(([, times]) => (rank -= times) <= 0)?.[0] ?? 0;
  }
  return samples > 0
    ? { samples, p50: percentile(50), p95: percentile(95) }
    : undefined;
}
