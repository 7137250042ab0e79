import { useEffect, useState } from 'react';
import { spreadDelay } from '../live/followChanges';

/** Counts the changes of a value, each after a random delay. The value's arrival is not a change. */
export function useSpread(value: string | undefined): number {
  const [{ count, seen }, setState] = useState({ count: 0, seen: value });
  if (seen === undefined && value !== undefined)
    setState({ count, seen: value });
  const isBehind = seen !== undefined && seen !== value;
  useEffect(() => {
    if (!isBehind) return undefined;
    const timer = setTimeout(
      () => setState(last => ({ count: last.count + 1, seen: undefined })),
      spreadDelay(),
    );
    return () => clearTimeout(timer);
  }, [isBehind]);
  return count;
}
