import type { Figures } from 'backstage-plugin-api-readiness-common/internal';
import { compareNames } from '../../util/strings/phrases';
import {
  timesOf,
  withStanding,
  type Counter,
  type DayTotals,
  type Duration,
  type Totals,
} from './totals';

const COMMONEST = 3;

/** A series' totals at a time. They are in two parts, so that the many stored counters are never copied. @public */
export interface TotalsAt {
  stored: Totals;
  /** The time since the stored standing began. */
  elapsed: Totals;
  instances?: number;
}

/** One series' totals at the start and at the end of a period. @public */
export interface Interval {
  start?: TotalsAt;
  end?: TotalsAt;
}

/**
 * Counts the current standing up to a time.
 *
 * @param unwatchedSince - When a backend last judged the estate, if none does now. The time since is unknown.
 * @public
 */
export function totalsAt(
  { totals: stored, ...last }: DayTotals,
  time: number,
  unwatchedSince = Infinity,
): TotalsAt {
  const fresh = { ...last, totals: {} };
  const seen =
    last.standing && unwatchedSince < time
      ? withStanding(fresh, 'unknown', unwatchedSince)
      : fresh;
  const { totals: elapsed } = withStanding(seen, seen.standing, time);
  return { stored, elapsed, instances: last.instances };
}

const totalOf = (counter: Counter, at?: TotalsAt) =>
  (at?.stored[counter] ?? 0) + (at?.elapsed[counter] ?? 0);

/** The counters that can differ between the ends of an interval. */
function countersOf({ start, end }: Interval): Counter[] {
  if (!end) return [];
  const stored = start?.stored === end.stored ? {} : end.stored;
  return [
    ...Object.keys(stored),
    ...Object.keys(end.elapsed).filter(counter => !(counter in stored)),
  ] as Counter[];
}

const percentage = (part: number, rest: number) =>
  part + rest > 0 ? (100 * part) / (part + rest) : undefined;

/** The figures of several series together. */
export function figuresOf(
  intervals: Interval[],
  titleOf: (causeId: string) => string,
): Figures {
  const sums = new Map<string, number>();
  let instances: number | undefined;
  for (const { start, end } of intervals) {
    for (const counter of countersOf({ start, end })) {
      const added = totalOf(counter, end) - totalOf(counter, start);
      if (added > 0) sums.set(counter, (sums.get(counter) ?? 0) + added);
    }
    if (end?.instances !== undefined)
      instances = (instances ?? 0) + end.instances;
  }
  const sum = (counter: string) => sums.get(counter) ?? 0;
  const byName = Map.groupBy(sums, ([counter]) => counter.split(' ', 1)[0]);
  const under = (name: Duration | 'cause') =>
    (byName.get(name) ?? []).map(
      ([counter, count]) => [counter.slice(name.length + 1), count] as const,
    );
  const times = (name: Duration) =>
    timesOf(under(name).map(([seconds, count]) => [Number(seconds), count]));

  const requestable = percentage(sum('requestable'), sum('blocked'));
  const [review, delivery, provisioning] = (
    ['review', 'delivery', 'provisioning'] as const
  ).map(times);
  const causes = under('cause').sort(
    (a, b) => b[1] - a[1] || compareNames(a[0], b[0]),
  );
  return {
    time: {
      requestable: sum('requestable') / 1000,
      blocked: sum('blocked') / 1000,
      unknown: sum('unknown') / 1000,
    },
    requestable,
    requests: {
      made: sum('made'),
      worked: sum('worked'),
      failed: sum('failed'),
      mistakes: sum('mistakes'),
    },
    worked: percentage(sum('worked'), sum('failed')),
    timeToReady: times('ready'),
    portal: review &&
      delivery &&
      provisioning && { review, delivery, provisioning },
    // Nothing was seen in a gap, so the last count is not carried through it.
    instances: requestable === undefined ? undefined : instances,
    incidents: {
      count: causes.reduce((all, [, count]) => all + count, 0),
      timeToRecover: times('recover'),
      causes: causes
        .slice(0, COMMONEST)
        .map(([id, count]) => ({ id, title: titleOf(id), count })),
    },
  };
}
