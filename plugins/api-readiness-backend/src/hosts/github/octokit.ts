import { Octokit } from '@octokit/core';
import { paginateRest } from '@octokit/plugin-paginate-rest';
import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import type { Send } from '../hostApi';
import { HostError, unexpectedResponse } from '../HostError';
import type { HostProject } from '../project';

const API_VERSION = '2022-11-28';
/** A request that would wait longer for a rate limit fails, and is retried on a later run. */
const MAX_WAIT_SECONDS = 60;

const GitHub = Octokit.plugin(paginateRest, retry, throttling);
export type GitHubClient = InstanceType<typeof GitHub>;

const onLimit = (seconds: number, _: unknown, __: unknown, retries: number) =>
  seconds <= MAX_WAIT_SECONDS && retries < 2;

/** @param mayWait - Only for background reads: waits out a short rate limit, and retries a server error once. */
export function createOctokit(
  project: HostProject,
  send: Send,
  mayWait = false,
): GitHubClient {
  const octokit = new GitHub({
    baseUrl: project.apiBaseUrl,
    retry: { enabled: mayWait, retries: 1 },
    throttle: {
      enabled: mayWait,
      onRateLimit: onLimit,
      onSecondaryRateLimit: onLimit,
    },
  });
  octokit.hook.wrap('request', async (request, options) => {
    // Octokit replaces an error from `fetch` with its own, and its plugins need the response.
    let failure: unknown;
    const fetch: Send = (url, init) =>
      send(url, init).catch(error => {
        failure = error;
        if (error instanceof HostError && error.response) return error.response;
        throw error;
      });
    options.request = { ...options.request, fetch };
    options.headers['x-github-api-version'] = API_VERSION;
    const response = await Promise.resolve(request(options)).catch(error => {
      throw failure ?? error;
    });
    if (typeof response.data !== 'object') throw unexpectedResponse();
    return response;
  });
  return octokit;
}
