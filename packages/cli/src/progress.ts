import type { Stream } from './io';

const INITIAL_DELAY = 1000;

/** Reports the progress of a long read: in place on a terminal, and every few seconds in a log. */
export function createProgress(stream: Stream): {
  update(text: string): void;
  finish(): void;
} {
  let shownAt = Date.now() + INITIAL_DELAY;
  let isShown = false;
  return {
    update(text) {
      if (Date.now() < shownAt) return;
      shownAt = Date.now() + (stream.isTTY ? 100 : 5000);
      isShown = true;
      stream.write(
        stream.isTTY
          ? `\r\x1b[K${text.slice(0, (stream.columns ?? 80) - 1)}`
          : `${text}\n`,
      );
    },
    finish() {
      if (isShown && stream.isTTY) stream.write('\r\x1b[K');
    },
  };
}
