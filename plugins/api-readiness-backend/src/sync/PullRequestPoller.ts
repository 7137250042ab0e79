import {
  decodeText,
  errorMessage,
  kustomizationsAbove,
  type FollowedPullRequest,
  redactError,
  type Redactor,
  type RequestRecord,
} from 'api-readiness-engine/internal';
import type { Settings } from '../config/settings';
import type { HostClient } from '../hosts/HostClient';
import type { HostRepository } from '../hosts/HostRepository';

export interface PollerOptions {
  settings: Settings;
  hosts: HostClient;
}

/** With a run every ten seconds, this is under GitHub's 5,000 an hour even if no answer is a 304. */
const MAX_PER_RUN = 5;
const MAX_INTERVAL = 5 * 60_000;

const checkedAt = ({ host }: FollowedPullRequest) =>
  host ? Date.parse(host.checkedAt) : 0;

/** The open pull requests to ask about now. An old one is asked about less often. */
export function duePullRequests<T extends FollowedPullRequest>(
  requests: T[],
  now: number,
): T[] {
  const intervalOf = ({ requestedAt }: T) =>
    Math.min((now - Date.parse(requestedAt)) / 30, MAX_INTERVAL);
  return requests
    .filter(request => request.pullRequest?.state === 'open')
    .filter(request => now - checkedAt(request) >= intervalOf(request))
    .sort((a, b) => checkedAt(a) - checkedAt(b))
    .slice(0, MAX_PER_RUN);
}

/** Asks the Git host what became of a pull request, and notes any error. The host's client sends nothing during a rate limit. */
export async function askHost<T extends FollowedPullRequest>(
  record: T,
  redact: Redactor,
  repositoryOf: (pullRequestUrl: string) => HostRepository,
): Promise<T> {
  const { pullRequest, host } = record;
  if (!pullRequest) return record;
  const checked = {
    ...host,
    checkedAt: new Date().toISOString(),
    error: undefined,
  };
  try {
    const answer = await repositoryOf(pullRequest.url).pullRequest(
      pullRequest.number,
      host?.etag,
    );
    if (answer === 'not-modified') return { ...record, host: checked };
    const { state, etag, mergeCommit } = answer;
    const mergedAt =
      state === 'merged' ? (answer.mergedAt ?? checked.checkedAt) : undefined;
    return {
      ...record,
      pullRequest: { ...pullRequest, state, mergedAt },
      host: { ...checked, etag, mergeCommit },
    };
  } catch (error) {
    return {
      ...record,
      host: { ...checked, error: redactError(errorMessage(error), redact) },
    };
  }
}

/** Follows a request's pull request. */
export class PullRequestPoller {
  constructor(private readonly options: PollerOptions) {}

  async poll(stored: RequestRecord): Promise<RequestRecord> {
    const repositoryOf = (url: string) =>
      this.#repositoryOf(stored.estate, url);
    const request = await askHost(
      stored,
      this.options.settings.redact,
      repositoryOf,
    );
    const { pullRequest, operation, file } = request;
    if (pullRequest?.state !== 'merged' || operation === 'delete')
      return request;
    return {
      ...request,
      kustomizations: await readKustomizations(
        repositoryOf(pullRequest.url),
        file,
      ),
    };
  }

  #repositoryOf(estate: string, pullRequestUrl: string): HostRepository {
    const { settings, hosts } = this.options;
    const target = settings.estates.find(
      ({ name }) => name === estate,
    )?.requests;
    if (!target)
      throw new Error(
        `${estate} no longer has a repository in which to look for ${pullRequestUrl}`,
      );
    return hosts.repositoryAt(target.url, { branch: target.branch });
  }
}

/** They only explain a delay, so a merge is noted even if they cannot be read. */
function readKustomizations(repository: HostRepository, file: string) {
  return kustomizationsAbove(file, async path => {
    const found = await repository.readFile(path);
    return found && decodeText(found.bytes);
  }).catch(() => undefined);
}
