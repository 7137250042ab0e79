/** Resolves after a time, or as soon as the signal fires. */
export function sleep(
  milliseconds: number,
  signal: AbortSignal,
): Promise<void> {
  return new Promise(resolve => {
    const timer = setTimeout(finish, signal.aborted ? 0 : milliseconds);
    function finish(): void {
      clearTimeout(timer);
      signal.removeEventListener('abort', finish);
      resolve();
    }
    signal.addEventListener('abort', finish);
  });
}

/** For work that takes no signal. On abort it keeps running, and its result is ignored. @public */
export function unlessAborted<T>(
  work: Promise<T>,
  signal: AbortSignal,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Doubles from half a second to half a minute. Jitter keeps many readers from retrying together. */
export function backoff(failures: number): number {
  const ceiling = Math.min(30_000, 500 * 2 ** (failures - 1));
  return ceiling * (0.5 + Math.random() / 2);
}
