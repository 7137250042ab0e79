/** Timeouts and intervals for an API server, in milliseconds. @public */
export interface Timing {
  /** An idle watch looks the same as a dead one, so the server is probed, and a silent connection pinged, about this often. */
  probeInterval: number;
  /** For a small request. */
  answerTimeout: number;
  /** For one page of a list. */
  pageTimeout: number;
  /** A watch is renewed after at most this long. */
  watchTime: number;
  /** A server that has sent a watch one bookmark sends one each minute. After this long without, it is renewed. */
  bookmarkTimeout: number;
  /** How often to ask whether the open watches are still allowed. */
  reviewInterval: number;
  /** A kind that has not been current for this long counts as unreadable. */
  maxLag: number;
}

export const TIMING: Timing = {
  probeInterval: 15_000,
  answerTimeout: 20_000,
  pageTimeout: 90_000,
  watchTime: 600_000,
  bookmarkTimeout: 90_000,
  reviewInterval: 50_000,
  maxLag: 30_000,
};
