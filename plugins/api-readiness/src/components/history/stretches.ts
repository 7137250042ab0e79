import {
  describeLength,
  VERDICT_LABELS,
  type Lane,
} from 'backstage-plugin-api-readiness-common/internal';

/** The times at the ends of the timeline. */
export interface Axis {
  start: string;
  now: string;
}

/** A part of a lane's bar: a span, or the time between spans. */
export interface Stretch {
  from: string;
  until: string;
  verdict: Lane['spans'][number]['verdict'] | 'unrecorded' | 'omitted';
  label: string;
  reason?: string;
}

/** Estates are first read a few moments apart, which is no gap. */
const MIN_UNRECORDED = 60_000;

export const isGap = ({ verdict }: Stretch): boolean =>
  verdict === 'unknown' || verdict === 'unrecorded';

/** Where a time lies on the axis, from 0 to 100. */
export function percentOf(time: string, { start, now }: Axis): number {
  const [at, from, to] = [time, start, now].map(Date.parse);
  return Math.min(100, Math.max(0, (100 * (at - from)) / (to - from)));
}

function unrecorded(from: string, until: string): Stretch[] {
  if (Date.parse(until) - Date.parse(from) < MIN_UNRECORDED) return [];
  const label = `Nothing recorded for ${describeLength(from, until)}`;
  return [{ from, until, verdict: 'unrecorded', label }];
}

/** Covers the axis, oldest first. */
export function stretchesOf(
  { spans, hasEarlierSpans }: Lane,
  { start, now }: Axis,
): Stretch[] {
  const drawn = spans.toReversed();
  if (spans[0].until)
    drawn.push({
      from: spans[0].until,
      verdict: 'unknown',
      reason: 'No backend is reading this estate.',
    });
  return drawn.flatMap(({ from, until = now, verdict, reason }, index) => {
    const before: Stretch[] =
      index === 0 && hasEarlierSpans
        ? [
            {
              from: start,
              until: from,
              verdict: 'omitted',
              label: 'Earlier verdicts are not drawn',
            },
          ]
        : unrecorded(drawn[index - 1]?.until ?? start, from);
    const label =
      verdict === 'unknown'
        ? `Unknown for ${describeLength(from, until)}`
        : VERDICT_LABELS[verdict];
    return [...before, { from, until, verdict, reason, label }];
  });
}
