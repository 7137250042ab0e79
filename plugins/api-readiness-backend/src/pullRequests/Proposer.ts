import { fingerprint } from 'api-readiness-engine';
import {
  withoutHostSyntax,
  type PublishResult,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PullRequestRecord } from '../state/PullRequestStore';
import type { PullRequest } from '../hosts/hostApi';
import { BranchTakenError, UnconfirmedError } from '../hosts/HostError';
import type { FileChange, HostRepository } from '../hosts/HostRepository';
import type { Journal, NewRequest } from './Journal';
import { withAnswer } from './records';

export interface Intent extends Pick<
  PullRequestRecord,
  'source' | 'author' | 'title' | 'isUsers' | 'action'
> {
  repository: HostRepository;
  /** The start of its branch's name. It must be the same for the same change, whoever sends it and whenever. */
  name: string;
  description: string;
  /** Empty if there is nothing that may be changed now. An earlier pull request is then only looked for. */
  changes: FileChange[];
  /** Whether an earlier pull request that merged explains why there are no changes. */
  mayHaveMerged: boolean;
  request?: NewRequest;
}

/** Tries that failed midway can leave branches without a pull request. This many in a row are looked past. */
const MAX_GAP = 2;

/** The last pull request of a change, and the number of the try that would come next. The host keeps the count, so replicas agree. */
async function findLatest(
  { repository, name }: Intent,
  first: number,
): Promise<{ latest?: PullRequest; next: number }> {
  let [latest, next]: [PullRequest | undefined, number] = [undefined, first];
  for (let attempt = first; attempt <= next + MAX_GAP; attempt++) {
    const found = await repository.findPullRequest(`${name}-${attempt}`);
    if (!found) continue;
    next = attempt + 1;
    // An older one may have been reopened.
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
      // An earlier try may still bring its pull request.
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

  /** Follows a pull request that is open already, and mends its conflict with the changes as they are now. */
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
      // The link is the answer. The follower reports a conflict that remains.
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
