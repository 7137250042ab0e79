import {
  decodeText,
  errorMessage,
  kustomizationsAbove,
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

const checkedAt = ({ host }: RequestRecord) =>
  host ? Date.parse(host.checkedAt) : 0;

/** The open pull requests to ask about now. An old one is asked about less often. */
export function duePullRequests(
  requests: RequestRecord[],
  now: number,
): RequestRecord[] {
  const intervalOf = ({ requestedAt }: RequestRecord) =>
    Math.min((now - Date.parse(requestedAt)) / 30, MAX_INTERVAL);
  return requests
    .filter(request => request.pullRequest?.state === 'open')
    .filter(request => now - checkedAt(request) >= intervalOf(request))
    .sort((a, b) => checkedAt(a) - checkedAt(b))
    .slice(0, MAX_PER_RUN);
}

/** Asks the Git host what became of a pull request. The host's client sends nothing during a rate limit. */
export class PullRequestPoller {
  constructor(private readonly options: PollerOptions) {}

  async poll(request: RequestRecord): Promise<RequestRecord> {
    const { pullRequest, host } = request;
    if (!pullRequest) return request;
    const checked = {
      ...host,
      checkedAt: new Date().toISOString(),
      error: undefined,
    };
    try {
      const repository = this.#repositoryOf(request.estate, pullRequest.url);
      const answer = await repository.pullRequest(
        pullRequest.number,
        host?.etag,
      );
      if (answer === 'not-modified') return { ...request, host: checked };
      const { state, etag, mergeCommit } = answer;
      const isMerged = state === 'merged';
      return {
        ...request,
        pullRequest: {
          ...pullRequest,
          state,
          mergedAt: isMerged
            ? (answer.mergedAt ?? checked.checkedAt)
            : undefined,
        },
        host: { ...checked, etag, mergeCommit },
        kustomizations:
          isMerged && request.operation !== 'delete'
            ? await readKustomizations(repository, request.file)
            : undefined,
      };
    } catch (error) {
      const text = this.options.settings.redact(errorMessage(error));
      return { ...request, host: { ...checked, error: text } };
    }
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
