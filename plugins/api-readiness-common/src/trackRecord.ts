import type { Instance } from './schemas/instance';
import type { Times } from './schemas/times';
import type { Readiness } from './schemas/verdict';
import { countOf } from './wording';

/** A controller writes an object's first status within this time. */
export const FIRST_STATUS_DELAY = 60_000;

/** With fewer samples, the p95 is only the slowest of them. */
const MIN_SAMPLES_FOR_SLOW = 20;

/** "40 seconds", "12 minutes", "3 hours", "4 days". */
export function describeDuration(seconds: number): string {
  if (seconds < 90) return countOf(Math.round(seconds), 'second');
  const minutes = Math.round(seconds / 60);
  if (minutes < 120) return countOf(minutes, 'minute');
  const hours = Math.round(minutes / 60);
  return hours < 48
    ? countOf(hours, 'hour')
    : countOf(Math.round(hours / 24), 'day');
}

export const describeLength = (from: string, until: string): string =>
  describeDuration((Date.parse(until) - Date.parse(from)) / 1000);

/** Rounds down, so that a near miss never reads as 100%, or as its objective. */
export function formatPercent(value: number): string {
  const scale = value > 99 || value < 1 ? 100 : 10;
  // The epsilon keeps 56.99999999999999 from reading as 56.9.
  const rounded = Math.floor(value * scale + 1e-9) / scale;
  return value > 0 && rounded === 0 ? '<0.01%' : `${rounded}%`;
}

/**
 * When the instance was created, if it is progressing and has been unready ever since. The generation
 * cannot tell that from an edit, because Crossplane writes to a new instance's spec.
 */
export function provisioningSince({
  state,
  stale,
  isSettling,
  createdAt = '',
  nodes,
}: Instance): string | undefined {
  if (state !== 'progressing' || stale || isSettling) return undefined;
  const created = Date.parse(createdAt);
  return nodes.some(
    ({ since = '' }) => Date.parse(since) - created < FIRST_STATUS_DELAY,
  )
    ? createdAt
    : undefined;
}

/**
 * The usual times, if an instance that is provisioning `since` then is slow by them. Its age is taken
 * when the estate was last read, so it does not turn slow in a snapshot.
 */
export function slowAgainst(
  since: string,
  { record, observedAt = '' }: Pick<Readiness, 'record' | 'observedAt'>,
): Times | undefined {
  const usual = record?.timeToReady;
  if (!usual || usual.samples < MIN_SAMPLES_FOR_SLOW) return undefined;
  const age = Date.parse(observedAt) - Date.parse(since);
  return age > usual.p95 * 1000 ? usual : undefined;
}
