import type { SignalApi } from '@backstage/plugin-signals-react';
import { CHANGES_CHANNEL } from 'backstage-plugin-api-readiness-common/internal';

/**
 * For what no signal tells of: an outage, a dropped socket, a portal without signals, and the passing of time.
 * It is short enough that a watched estate stays "just now".
 */
export const POLL_INTERVAL = 20_000;
/** A request that hangs is waited for this long. */
const GIVE_UP_AFTER = 60_000;
/** A burst is over after this long without a signal. */
const QUIET = 300;
/** One that goes on is shown this often. */
const MAX_WAIT = 900;
/** Differs between viewers, so that they do not all ask at once. */
const OFFSET = Math.random() * 300;

export const isHidden = (): boolean => document.visibilityState === 'hidden';

/**
 * Calls `refresh` after each burst of signals, when the tab is shown again, and when nothing else has for a while.
 * Each call waits for the last, so a slow backend is asked less often. A backend with a crowd of viewers also names a `pace` for them.
 *
 * @returns A function that stops it.
 */
export function followChanges(
  signals: SignalApi | undefined,
  refresh: () => Promise<unknown>,
): () => void {
  let timer = setTimeout(run, POLL_INTERVAL);
  let isStopped = false;
  /** When the first change that has not been asked for was heard of. */
  let changedAt: number | undefined;
  let isRefreshing = false;
  let pace = 0;
  let ranAt = -Infinity;
  /** This viewer's next rest, in paces. It varies, so that a crowd drifts apart. */
  let rest = 0;

  async function run() {
    const isPoll = changedAt === undefined;
    changedAt = undefined;
    if (isHidden()) return;
    // A poll starts no rest, so that a change after a lull shows at once.
    if (!isPoll) ranAt = performance.now();
    rest = 0.5 + Math.random();
    isRefreshing = true;
    try {
      await Promise.race([
        refresh(),
        new Promise(resolve => {
          timer = setTimeout(resolve, GIVE_UP_AFTER);
        }),
      ]);
    } finally {
      isRefreshing = false;
      clearTimeout(timer);
      if (!isStopped) timer = setTimeout(run, POLL_INTERVAL);
      if (changedAt !== undefined) schedule();
    }
  }

  function schedule() {
    changedAt ??= performance.now();
    if (isRefreshing) return;
    const left = changedAt + MAX_WAIT - performance.now();
    const resting =
      ranAt + Math.min(rest * pace, POLL_INTERVAL) - performance.now();
    clearTimeout(timer);
    const wait = Math.max(Math.min(QUIET, left), resting) + OFFSET;
    timer = setTimeout(run, Math.max(0, wait));
  }

  const subscription = signals?.subscribe(CHANGES_CHANNEL, message => {
    pace = Number(message?.pace) || 0;
    schedule();
  });
  document.addEventListener('visibilitychange', schedule);
  return () => {
    subscription?.unsubscribe();
    document.removeEventListener('visibilitychange', schedule);
    clearTimeout(timer);
    changedAt = undefined;
    isStopped = true;
  };
}
