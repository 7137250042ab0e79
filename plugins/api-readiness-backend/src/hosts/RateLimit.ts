import { HostError } from './HostError';

const DEFAULT_WAIT_SECONDS = 60;
/** The share of a limit that polling leaves to people, and to the portal's other plugins. */
const RESERVE = 0.1;

/** The rate limit of one token on one host, as the host last reported it. */
export class RateLimit {
  #usedUpUntil = 0;
  #lowUntil = 0;

  constructor(private readonly hostName: string) {}

  /** @throws HostError while the limit is used up or, for a poll, nearly used up. */
  respect(isPoll = false): void {
    if (Date.now() < this.#usedUpUntil)
      throw this.#error('used up', this.#usedUpUntil);
    if (isPoll && Date.now() < this.#lowUntil)
      throw this.#error('nearly used up', this.#lowUntil);
  }

  /** Records the response's rate limit headers. Returns an error if the request was rate limited. */
  note({ status, headers }: Response, text: string): HostError | undefined {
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
    // GitHub's secondary limit may show only in the message.
    const isLimit = wait || isUsedUp || /secondary rate limit/i.test(text);
    if (status !== 429 && !(status === 403 && isLimit)) return undefined;
    this.#usedUpUntil =
      (isUsedUp && !wait && reset) ||
      Date.now() + (wait || DEFAULT_WAIT_SECONDS) * 1000;
    return this.#error('used up', this.#usedUpUntil);
  }

  #error(state: string, end: number): HostError {
    return new HostError(
      `${this.hostName}'s rate limit is ${state} until ${new Date(end).toISOString()}`,
      true,
    );
  }
}
