import type { Readiness } from './schemas/verdict';

const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;
const relative = new Intl.RelativeTimeFormat('en');

/** "5 minutes ago". */
export function describeAge(time: string, now = Date.now()): string {
  const age = now - Date.parse(time);
  if (age < MINUTE) return 'just now';
  if (age < 60 * MINUTE)
    return relative.format(-Math.floor(age / MINUTE), 'minute');
  if (age < 2 * DAY)
    return relative.format(-Math.floor(age / (60 * MINUTE)), 'hour');
  return relative.format(-Math.floor(age / DAY), 'day');
}

export function isOld(time: string | undefined, now = Date.now()): boolean {
  return time !== undefined && now - Date.parse(time) > DAY;
}

/** The age of a verdict's data, if it is over a day old. An `unknown` verdict has no data, so no age. */
export function oldDataAge(
  { verdict, observedAt }: Pick<Readiness, 'verdict' | 'observedAt'>,
  now = Date.now(),
): string | undefined {
  return observedAt && verdict !== 'unknown' && isOld(observedAt, now)
    ? describeAge(observedAt, now)
    : undefined;
}
