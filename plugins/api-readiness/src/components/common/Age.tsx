import { useEffect, useState } from 'react';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const relative = new Intl.RelativeTimeFormat('en');

function describeAge(milliseconds: number): string {
  if (milliseconds < MINUTE) return 'just now';
  if (milliseconds < 60 * MINUTE)
    return relative.format(-Math.floor(milliseconds / MINUTE), 'minute');
  if (milliseconds < 2 * DAY)
    return relative.format(-Math.floor(milliseconds / (60 * MINUTE)), 'hour');
  return relative.format(-Math.floor(milliseconds / DAY), 'day');
}

export function isOld(time: string | undefined): boolean {
  return time !== undefined && Date.now() - Date.parse(time) > DAY;
}

/** "5 minutes ago". It updates on a timer, so that stale data visibly ages. */
export function Age({ time }: { time: string }): JSX.Element {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 15_000);
    return () => clearInterval(timer);
  }, []);
  return (
    <time dateTime={time} title={new Date(time).toLocaleString()}>
      {describeAge(now - Date.parse(time))}
    </time>
  );
}

const absolute = new Intl.DateTimeFormat(undefined, {
  dateStyle: 'medium',
  timeStyle: 'short',
});

export const formatTimestamp = (time: string): string =>
  absolute.format(new Date(time));

export function Timestamp({ time }: { time: string }): JSX.Element {
  return (
    <time dateTime={time} title={time}>
      {formatTimestamp(time)}
    </time>
  );
}

const dayAlone = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

/** The day, with the time of day only while that is recent enough to matter. */
export function ShortTimestamp({ time }: { time: string }): JSX.Element {
  return (
    <time dateTime={time} title={formatTimestamp(time)}>
      {isOld(time) ? dayAlone.format(new Date(time)) : formatTimestamp(time)}
    </time>
  );
}
