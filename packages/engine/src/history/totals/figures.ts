import type { Figures } from 'backstage-plugin-api-readiness-common/internal';
import { compareNames } from '../../util/strings/phrases';
import { timesOf, withStanding, type DayTotals, type Duration } from './totals';

const COMMONEST = 3;

/** One series' totals at the start and at the end of a period. @public */
export interface Interval {
  start?: DayTotals;
  end?: DayTotals;
}

/**
 * Counts the current standing up to a time.
 *
 * @param unwatchedSince - When a backend last judged the estate, if none does now. The time since is unknown.
 * @public
 */
export function totalsAt(
  last: DayTotals,
  time: number,
  unwatchedSince = Infinity,
): DayTotals {
  const seen =
    last.standing && unwatchedSince < time
      ? withStanding(last, 'unknown', unwatchedSince)
      : last;
  return withStanding(seen, seen.standing, time);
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
    const before: Record<string, number | undefined> = start?.totals ?? {};
    for (const [counter, total = 0] of Object.entries(end?.totals ?? {})) {
      const added = total - (before[counter] ?? 0);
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
