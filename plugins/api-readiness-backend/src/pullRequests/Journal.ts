import type { LoggerService } from '@backstage/backend-plugin-api';
import { fingerprint, type RequestRecord } from 'api-readiness-engine';
import type { Stores } from '../state/openStores';
import type { PullRequestRecord } from '../state/PullRequestStore';

export type NewRequest = Omit<RequestRecord, 'id'>;

interface Entry {
  pullRequest: PullRequestRecord;
  request?: NewRequest;
}

/** Further unsaved entries are dropped. Sending the same change again finds the pull request. */
const MAX_UNSAVED = 1000;

const keyOf = ({ pullRequest, request }: Entry) =>
  `${pullRequest.id} ${request?.requester}`;

/** Stores pull requests as they are opened. While the database is down, it keeps them in memory, and never throws. */
export class Journal {
  readonly #unsaved = new Map<string, Entry>();

  constructor(
    private readonly stores: Pick<Stores, 'pullRequests' | 'requests'>,
    private readonly logger: LoggerService,
  ) {}

  /** Returns true if this is the first record of the pull request. */
  async record(entry: Entry): Promise<boolean> {
    const key = keyOf(entry);
    const wasUnsaved = this.#unsaved.delete(key);
    try {
      return (await this.#write(entry)) && !wasUnsaved;
    } catch {
      if (this.#unsaved.size < MAX_UNSAVED) this.#unsaved.set(key, entry);
      this.logger.warn(
        `The pull request from ${entry.pullRequest.branch} could not be stored. It will be tried again.`,
      );
      return !wasUnsaved;
    }
  }

  /** Deletes the record of a pull request that the host refused. If that fails, the follower later marks it abandoned. */
  async withdraw(entry: Entry): Promise<void> {
    this.#unsaved.delete(keyOf(entry));
    await this.stores.pullRequests
      .withdraw(entry.pullRequest.id)
      .catch(() => {});
  }

  async retry(): Promise<void> {
    for (const [key, entry] of [...this.#unsaved]) {
      if (this.#unsaved.get(key) !== entry) continue;
      try {
        await this.#write(entry);
      } catch {
        return;
      }
      if (this.#unsaved.get(key) === entry) this.#unsaved.delete(key);
    }
  }

  async #write({ pullRequest, request }: Entry): Promise<boolean> {
    const { pullRequests, requests } = this.stores;
    const stored = await pullRequests.find(pullRequest.id);
    const isConfirmed = stored?.number !== undefined;
    // Whoever first sent the change stays its author.
    const { author, requestedAt, isUsers } =
      stored && stored.state !== 'abandoned' ? stored : pullRequest;
    if (!isConfirmed || pullRequest.number !== undefined)
      await pullRequests.put(
        { ...pullRequest, author, requestedAt, isUsers },
        Date.now(),
      );
    if (request)
      await requests.add(
        {
          ...request,
          id: fingerprint([request.requester, pullRequest.id]),
          isDuplicate: request.requester !== author?.toLowerCase() || undefined,
        },
        pullRequest.id,
      );
    return !stored || stored.state === 'abandoned';
  }
}
