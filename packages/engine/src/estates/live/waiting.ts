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

/** Doubles from half a second to half a minute. Jitter keeps many readers from retrying in step. */
export function backoff(failures: number): number {
  const ceiling = Math.min(30_000, 500 * 2 ** (failures - 1));
  return ceiling * (0.5 + Math.random() / 2);
}
