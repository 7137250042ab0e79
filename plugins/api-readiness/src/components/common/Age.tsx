import { useEffect, useState } from 'react';
import {
  describeAge,
  isOld,
} from 'backstage-plugin-api-readiness-common/internal';

/** "5 minutes ago". It updates on a timer, so that stale data visibly ages. */
export function Age({ time }: { time: string }): JSX.Element {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 15_000);
    return () => clearInterval(timer);
  }, []);
  return (
    <time dateTime={time} title={new Date(time).toLocaleString()}>
      {describeAge(time, now)}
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

const dateOnly = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

/** The date, plus the time if it is less than a day ago. */
export function ShortTimestamp({ time }: { time: string }): JSX.Element {
  return (
    <time dateTime={time} title={formatTimestamp(time)}>
      {isOld(time) ? dateOnly.format(new Date(time)) : formatTimestamp(time)}
    </time>
  );
}
