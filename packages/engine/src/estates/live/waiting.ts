import { EstateSetupError } from './transport';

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

/** A signal that also fires after a time, or on `abort`. The caller must `clear` it. */
export function withDeadline(signal: AbortSignal, milliseconds: number) {
  const own = new AbortController();
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    own.abort();
  }, milliseconds);
  // `AbortSignal.any` keeps weak references, which slow each garbage collection when thousands of watches are open.
  const follow = () => own.abort(signal.reason);
  if (signal.aborted) follow();
  signal.addEventListener('abort', follow);
  return {
    signal: own.signal,
    abort: () => own.abort(),
    explain: (error: unknown) =>
      isLate && !(error instanceof EstateSetupError)
        ? new Error(`No answer in ${milliseconds / 1000} seconds.`)
        : error,
    clear() {
      clearTimeout(timer);
      signal.removeEventListener('abort', follow);
    },
  };
}

/** Doubles from half a second to half a minute. Jitter keeps many readers from retrying together. */
export function backoff(failures: number): number {
  const ceiling = Math.min(30_000, 500 * 2 ** (failures - 1));
  return ceiling * (0.5 + Math.random() / 2);
}
