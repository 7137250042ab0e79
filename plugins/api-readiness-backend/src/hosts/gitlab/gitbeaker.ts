import {
  createRequesterFn,
  type RequestOptions,
} from '@gitbeaker/requester-utils';
import {
  Branches,
  Commits,
  MergeRequests,
  Projects,
  Repositories,
  RepositoryFiles,
} from '@gitbeaker/rest';
import type { Send } from '../hostApi';
import { unexpectedResponse } from '../HostError';
import type { HostProject } from '../project';

/** Gitbeaker's own requester takes no `fetch`, and repeats a write after a 502, so it is replaced. */
export function createGitbeaker(project: HostProject, send: Send) {
  const requesterFn = createRequesterFn(
    async (_, request) => request,
    async (endpoint, { searchParams, ...init }: RequestOptions = {}) => {
      const query = searchParams ? `?${searchParams}` : '';
      const response = await send(
        `${project.apiBaseUrl}/${endpoint}${query}`,
        init,
      );
      const body = endpoint.includes('/repository/files/')
        ? await response.blob()
        : await response.json().catch(() => {
            throw unexpectedResponse();
          });
      const headers = Object.fromEntries(response.headers);
      return { body, headers, status: response.status };
    },
  );
  const options = { requesterFn, queryTimeout: null, rateLimits: {} };
  return {
    branches: new Branches(options),
    commits: new Commits(options),
    files: new RepositoryFiles(options),
    mergeRequests: new MergeRequests(options),
    projects: new Projects(options),
    repositories: new Repositories(options),
  };
}
