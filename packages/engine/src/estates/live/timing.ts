/** Timeouts and intervals for an API server, in milliseconds. @public */
export interface Timing {
  /** An idle watch looks the same as a dead one, so the server is probed about this often. */
  probeInterval: number;
  /** For a small request. */
  answerTimeout: number;
  /** For one page of a list. */
  pageTimeout: number;
  /** A watch is renewed after at most this long, which reveals one that hangs or has lost its permission. */
  watchTime: number;
  /** A kind that has not been current for this long counts as unreadable. */
  maxLag: number;
}

export const TIMING: Timing = {
  probeInterval: 15_000,
  answerTimeout: 20_000,
  pageTimeout: 90_000,
  watchTime: 90_000,
  maxLag: 30_000,
};
