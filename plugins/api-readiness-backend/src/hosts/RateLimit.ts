import { HostError } from './HostError';

const DEFAULT_WAIT_SECONDS = 60;
/** The share of a limit that polling leaves to people, and to the portal's other plugins. */
const RESERVE = 0.1;

/** What one host has said about the rate of one set of credentials. */
export class RateLimit {
  #usedUpUntil = 0;
  #lowUntil = 0;

  constructor(private readonly hostName: string) {}

  /** @throws HostError until the host will answer again. */
  respect(isPoll = false): void {
    const end = Math.max(this.#usedUpUntil, isPoll ? this.#lowUntil : 0);
    if (Date.now() >= end) return;
    const state = Date.now() < this.#usedUpUntil ? 'used up' : 'nearly used up';
    throw new HostError(
      `${this.hostName}'s rate limit is ${state} until ${new Date(end).toISOString()}`,
      true,
    );
  }

  note({ status, headers }: Response): void {
    const header = (name: string) =>
      Number(
        headers.get(`x-ratelimit-${name}`) ??
          headers.get(`ratelimit-${name}`) ??
          NaN,
      );
    const reset = header('reset') * 1000 || 0;
    if (header('remaining') <= header('limit') * RESERVE)
      this.#lowUntil = reset;

    const wait = Number(headers.get('retry-after'));
    const isUsedUp = header('remaining') === 0;
    if (status === 429 || (status === 403 && (wait || isUsedUp)))
      this.#usedUpUntil =
        (isUsedUp && !wait && reset) ||
        Date.now() + (wait || DEFAULT_WAIT_SECONDS) * 1000;
  }
}
