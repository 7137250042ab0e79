// One open pull request for each action. The Git host keeps the count, so replicas and restarts agree.
import { fingerprint } from 'api-readiness-engine/internal';
import {
  labelOfApi,
  markdownText,
  VERDICT_LABELS,
  type Location,
  type OwnerAction,
  type OwnerActionPreview,
  type Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { BranchTakenError } from '../../hosts/HostError';
import type {
  HostRepository,
  Proposal,
  PullRequest,
} from '../../hosts/HostRepository';

/** Tries that failed midway leave branches without a pull request. This many in a row are looked past. */
const MAX_GAP = 2;

/** The branches of one action, in the order in which they are used. */
export class ActionBranches {
  readonly #name: string;
  #attempt = 1;

  constructor(
    private readonly repository: HostRepository,
    action: OwnerAction,
    { repository: name, path }: Location,
  ) {
    this.#name = `api-readiness/${action.type}-${fingerprint([name, path, action]).slice(0, 12)}`;
  }

  /** Unless one is open, it moves on to the branch after the last that has had a pull request. */
  async findLatest(): Promise<{ open?: PullRequest; merged?: PullRequest }> {
    let latest: PullRequest | undefined;
    for (let next = this.#attempt; next <= this.#attempt + MAX_GAP; next++) {
      const found = await this.repository.findPullRequest(
        `${this.#name}-${next}`,
      );
      if (found) [latest, this.#attempt] = [found, next + 1];
    }
    if (!latest) return {};
    const answer = await this.repository.pullRequest(
      latest.number,
      undefined,
      false,
    );
    if (answer === 'not-modified' || answer.state === 'open')
      return { open: latest };
    return answer.state === 'merged' ? { merged: latest } : {};
  }

  async propose(proposal: Omit<Proposal, 'branch'>): Promise<PullRequest> {
    try {
      return await this.repository.propose({
        ...proposal,
        branch: `${this.#name}-${this.#attempt}`,
      });
    } catch (error) {
      // A try that failed midway left it, and the file has changed since.
      if (!(error instanceof BranchTakenError)) throw error;
      this.#attempt++;
      return (await this.findLatest()).open ?? this.propose(proposal);
    }
  }
}

const inWords = (verdict?: Verdict) =>
  verdict ? VERDICT_LABELS[verdict].toLowerCase() : 'set aside';

export function describeAction(
  { verdicts, notChecked, warnings }: OwnerActionPreview,
  author: string,
): string {
  const lines = [
    ...verdicts.map(
      ({ estate, from, to, ...api }) =>
        `${labelOfApi(api)} on ${estate}: from ${inWords(from)} to ${inWords(to)}.`,
    ),
    ...notChecked.map(({ estate }) => `Not checked on ${estate}.`),
  ];
  const items = [
    ...(lines.length > 0 ? lines : ['No verdict changes.']),
    ...warnings,
  ];
  return `Asked for by ${markdownText(author)} in API Readiness. When it was opened:\n\n${items
    .map(line => `- ${markdownText(line)}\n`)
    .join('')}`;
}
