import type { SignalApi } from '@backstage/plugin-signals-react';
import { CHANGES_CHANNEL } from 'backstage-plugin-api-readiness-common/internal';

/**
 * The fallback poll, for changes that send no signal: an outage, a dropped socket, a portal without
 * signals, and the passing of time. It is short enough that a watched estate's age stays "just now".
 */
export const POLL_INTERVAL = 20_000;
/** How long to wait for a refresh that hangs. */
const REFRESH_TIMEOUT = 60_000;
/** A burst of signals has ended after this long without one. */
const DEBOUNCE = 300;
/** During a long burst, refresh at least this often. */
const MAX_WAIT = 900;
/** A random delay for each viewer, so that they do not all refresh at once. */
const JITTER = Math.random() * 300;

export const isHidden = (): boolean => document.visibilityState === 'hidden';

/**
 * Calls `refresh` after each burst of signals, when the tab is shown again, and every `POLL_INTERVAL` otherwise.
 * Calls never overlap. A backend with many viewers sends a `pace`: the average gap to leave between calls.
 *
 * @returns A function that stops the refreshes.
 */
export function followChanges(
  signals: SignalApi | undefined,
  refresh: () => Promise<unknown>,
): () => void {
  let timer = setTimeout(run, POLL_INTERVAL);
  let isStopped = false;
  /** When the first signal since the last refresh arrived. */
  let changedAt: number | undefined;
  let isRefreshing = false;
  let pace = 0;
  let ranAt = -Infinity;
  /** A random multiplier of `pace`, so that viewers' refreshes spread out. */
  let paceFactor = 0;

  async function run() {
    const isPoll = changedAt === undefined;
    changedAt = undefined;
    if (isHidden()) return;
    // A poll does not start a cooldown, so that the first change after a quiet period shows at once.
    if (!isPoll) ranAt = performance.now();
    paceFactor = 0.5 + Math.random();
    isRefreshing = true;
    try {
      await Promise.race([
        refresh(),
        new Promise(resolve => {
          timer = setTimeout(resolve, REFRESH_TIMEOUT);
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
    const cooldown =
      ranAt + Math.min(paceFactor * pace, POLL_INTERVAL) - performance.now();
    clearTimeout(timer);
    const wait = Math.max(Math.min(DEBOUNCE, left), cooldown) + JITTER;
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
