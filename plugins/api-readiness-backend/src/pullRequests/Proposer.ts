import { fingerprint } from 'api-readiness-engine';
import {
  withoutHostSyntax,
  type PublishResult,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PullRequest } from '../hosts/hostApi';
import { BranchTakenError, UnconfirmedError } from '../hosts/HostError';
import type { FileChange, HostRepository } from '../hosts/HostRepository';
import type { PullRequestRecord } from '../state/PullRequestStore';
import type { Journal, NewRequest } from './Journal';
import { withAnswer } from './records';

export interface Intent extends Pick<
  PullRequestRecord,
  'source' | 'author' | 'title' | 'isUsers' | 'action'
> {
  repository: HostRepository;
  /** The prefix of the branch's name. It must be the same for the same change, whoever sends it and whenever. */
  name: string;
  description: string;
  /** If empty, no pull request is opened, and only an earlier one is looked for. */
  changes: FileChange[];
  /** Whether an earlier pull request that merged explains why there are no changes. */
  mayHaveMerged: boolean;
  request?: NewRequest;
}

/** A failed attempt can leave a numbered branch without a pull request. The search skips this many in a row. */
const MAX_GAP = 2;

/** A change's latest pull request, and the next attempt's number. Both come from the host, so replicas agree. */
async function findLatest(
  { repository, name }: Intent,
  first: number,
): Promise<{ latest?: PullRequest; next: number }> {
  let [latest, next]: [PullRequest | undefined, number] = [undefined, first];
  for (let attempt = first; attempt <= next + MAX_GAP; attempt++) {
    const found = await repository.findPullRequest(`${name}-${attempt}`);
    if (!found) continue;
    next = attempt + 1;
    // Prefer an open pull request, even an older one that was reopened.
    if (latest?.state !== 'open') latest = found;
  }
  return { latest, next };
}

const textsOf = ({ title, description }: Intent) => ({
  title: withoutHostSyntax(title.replace(/[\s\p{Cc}]+/gu, ' ')),
  description: withoutHostSyntax(description),
});

function recordOf(intent: Intent, branch: string): PullRequestRecord {
  const { source, author, isUsers, action } = intent;
  return {
    id: fingerprint([source, branch]),
    state: 'intended',
    requestedAt: new Date().toISOString(),
    source,
    author,
    isUsers,
    action,
    branch,
    ...textsOf(intent),
  };
}

/** Opens one pull request for each change, for requests and owners' actions. It records the intent first, so that the follower can finish it. */
export class Proposer {
  constructor(private readonly journal: Journal) {}

  /**
   * Undefined if there are no changes, and no earlier pull request.
   *
   * @throws UnconfirmedError, HostError or ConflictError
   */
  async propose(
    intent: Intent,
    firstAttempt = 1,
  ): Promise<PublishResult['pullRequest']> {
    const { repository, name, changes, request } = intent;
    const { latest, next } = await findLatest(intent, firstAttempt);
    if (latest?.state === 'open') return this.#join(intent, latest);
    if (changes.length === 0)
      return latest?.state === 'merged' && intent.mayHaveMerged
        ? { url: latest.url, number: latest.number, earlier: 'merged' }
        : undefined;

    const branch = `${name}-${next}`;
    const pullRequest = recordOf(intent, branch);
    const isFirst = await this.journal.record({ pullRequest, request });
    let opened: PullRequest;
    try {
      opened = await repository.propose({
        ...textsOf(intent),
        branch,
        changes,
      });
    } catch (error) {
      if (error instanceof UnconfirmedError) throw error;
      // Keep an earlier attempt's record, because that attempt may still open the pull request.
      if (isFirst) await this.journal.withdraw({ pullRequest, request });
      if (error instanceof BranchTakenError)
        return this.propose(intent, next + 1);
      throw error;
    }
    await this.journal.record({
      pullRequest: withAnswer(pullRequest, opened, new Date()),
      request,
    });
    return { url: opened.url, number: opened.number };
  }

  /** Reuses an open pull request. If it has a conflict, its commit is replaced with the current changes. */
  async #join(
    intent: Intent,
    open: PullRequest,
  ): Promise<PublishResult['pullRequest']> {
    const { repository, changes, request } = intent;
    const { url, number, branch } = open;
    await this.journal.record({
      pullRequest: withAnswer(recordOf(intent, branch), open, new Date()),
      request,
    });
    if (changes.length > 0)
      // Errors are ignored: the caller needs only the link, and the follower reports any remaining conflict.
      await repository
        .pullRequest(number, undefined, false)
        .then(
          answer =>
            answer !== 'not-modified' &&
            answer.hasConflict &&
            repository.replace({ ...textsOf(intent), branch, changes }),
        )
        .catch(() => {});
    return { url, number, earlier: 'open' };
  }
}
