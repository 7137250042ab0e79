/**
 * The poll, for a page that has no socket to the backend. It is short enough that a watched estate's age stays
 * "just now".
 */
export const POLL_INTERVAL = 20_000;
/** How long to wait for a refresh that hangs. */
const REFRESH_TIMEOUT = 60_000;
/** The answers that one change touches arrive one after another. */
const DEBOUNCE = 50;

/** For a request that a change causes. All viewers get a change at once, and must not all ask at once. */
export const spreadDelay = (): number => Math.random() * POLL_INTERVAL;

export const isHidden = (): boolean => document.visibilityState === 'hidden';

/**
 * Calls `refresh` after each change, when the tab is shown again, and every `POLL_INTERVAL` otherwise.
 * Calls never overlap.
 *
 * @param subscribe - Reports changes until the function that it returns is called.
 * @returns A function that stops the refreshes.
 */
export function followChanges(
  subscribe: ((onChange: () => void) => () => void) | undefined,
  refresh: () => Promise<unknown>,
): () => void {
  let timer = setTimeout(run, POLL_INTERVAL);
  let isStopped = false;
  let isChanged = false;
  let isRefreshing = false;

  async function run() {
    isChanged = false;
    if (isHidden()) return;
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
      runAfter(isChanged ? DEBOUNCE : POLL_INTERVAL);
    }
  }

  function runAfter(delay: number) {
    clearTimeout(timer);
    if (!isStopped) timer = setTimeout(run, delay);
  }

  function onChange() {
    if (!isChanged && !isRefreshing) runAfter(DEBOUNCE);
    isChanged = true;
  }

  const unsubscribe = subscribe?.(onChange);
  document.addEventListener('visibilitychange', onChange);
  return () => {
    unsubscribe?.();
    document.removeEventListener('visibilitychange', onChange);
    clearTimeout(timer);
    isStopped = true;
  };
}
