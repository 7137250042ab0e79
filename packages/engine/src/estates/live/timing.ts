/** How patient to be with an API server, in milliseconds. @public */
export interface Timing {
  /** An idle watch looks the same as a dead one, so the server is asked this often whether it is there. */
  probeInterval: number;
  /** For a small request. */
  answerTimeout: number;
  /** For one page of a list. */
  pageTimeout: number;
  /** A watch is renewed after about this long, which is when one that hangs, or has lost its permission, shows. */
  watchTime: number;
  /** A kind that has not been current for this long counts as unreadable. */
  mostLag: number;
}

export const TIMING: Timing = {
  probeInterval: 15_000,
  answerTimeout: 20_000,
  pageTimeout: 90_000,
  watchTime: 90_000,
  mostLag: 30_000,
};
