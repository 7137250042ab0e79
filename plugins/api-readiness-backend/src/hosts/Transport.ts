import { hash } from 'node:crypto';
import {
  DefaultGithubCredentialsProvider,
  type ScmIntegrations,
} from '@backstage/integration';
import { errorMessage, unlessAborted } from 'api-readiness-engine';
import { LRUCache } from 'lru-cache';
import type { Send } from './hostApi';
import { HostError } from './HostError';
import type { HostProject } from './project';
import { RateLimit } from './RateLimit';
import { appNotInstalled, explainRefusal } from './refusals';

const BACKGROUND_SECONDS = 20;
/** The timeout while a user waits. It matches GitHub's own limit for a request. */
const INTERACTIVE_SECONDS = 10;
const MAX_MEGABYTES = 16;
/** Matches Backstage's untyped errors for a GitHub App that is not installed, or is suspended. */
const NO_APP = /does not have access to a repository|is suspended/;

export interface SendOptions {
  /** Set only for background work, which gets the longer timeout. */
  signal?: AbortSignal;
  /** A user's token, used in place of the integration's. */
  token?: string;
  etag?: string;
  /** The request is skipped when the rate limit is nearly used up. */
  isPoll?: boolean;
}

async function readBody(response: Response): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_MEGABYTES * 1024 * 1024) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/**
 * Adds what Octokit and Gitbeaker lack: time and size limits, a rate limit shared across requests, and errors that
 * say who acts.
 */
export class Transport {
  readonly #github;
  /** Keyed by a hash of the host and the token. */
  readonly #limits = new LRUCache<string, RateLimit>({ max: 1000 });

  constructor(private readonly integrations: ScmIntegrations) {
    this.#github =
      DefaultGithubCredentialsProvider.fromIntegrations(integrations);
  }

  async send(
    project: HostProject,
    options: SendOptions,
    ...[url, init]: Parameters<Send>
  ): Promise<Response> {
    const { method = 'GET', headers, body: payload } = init;
    const { hostName } = project;
    const { etag } = options;
    const seconds = options.signal ? BACKGROUND_SECONDS : INTERACTIVE_SECONDS;
    const timeout = AbortSignal.timeout(seconds * 1000);
    const signal = AbortSignal.any([timeout, options.signal ?? []].flat());
    let token = options.token;
    const hideToken = (text: string) =>
      token ? text.replaceAll(token.trim(), '***') : text;
    let response: Response;
    let body: Buffer | undefined;
    try {
      // Getting a GitHub App's token also calls the host, so it shares the timeout.
      token ||= await unlessAborted(this.#tokenFor(project), signal);
      this.#limitOf(project, token).respect(options.isPoll);
      response = await fetch(url, {
        method,
        headers: {
          ...headers,
          ...(token && { authorization: `Bearer ${token}` }),
          // Without `cache-control`, fetch adds "no-cache", and a server may then ignore `if-none-match`.
          ...(etag && { 'if-none-match': etag, 'cache-control': 'max-age=0' }),
        },
        body: payload,
        signal,
      });
      body = await readBody(response);
    } catch (error) {
      if (error instanceof HostError) throw error;
      if (NO_APP.test(errorMessage(error))) throw appNotInstalled(project);
      const cause = timeout.aborted
        ? `within ${seconds} seconds`
        : `(${hideToken(errorMessage(error))})`;
      throw new HostError(`${hostName} did not answer ${cause}`, true);
    }
    if (!body)
      throw new HostError(
        `a response from ${hostName} is over the limit of ${MAX_MEGABYTES} MB`,
        false,
      );

    const { ok, status } = response;
    const text = ok ? '' : hideToken(body.toString());
    const limited = this.#limitOf(project, token).note(response, text);
    if (ok)
      return new Response(
        status === 204 ? null : new Uint8Array(body),
        response,
      );
    // Backstage gives no token for an organisation that has not installed the App.
    const apps = this.integrations.github.byUrl(project.webUrl)?.config.apps;
    const lacksApp = apps?.length && !token && [401, 404].includes(status);
    const error =
      limited ??
      (lacksApp
        ? appNotInstalled(project)
        : explainRefusal(project, {
            status,
            text,
            isWrite: method !== 'GET',
            isUsersToken: !!options.token,
          }));
    error.response = new Response(text || null, response);
    throw error;
  }

  async #tokenFor({ type, webUrl: url }: HostProject) {
    return type === 'github'
      ? (await this.#github.getCredentials({ url })).token
      : this.integrations.gitlab.byUrl(url)?.config.token;
  }

  #limitOf({ apiBaseUrl, hostName }: HostProject, token?: string): RateLimit {
    const key = hash('sha256', `${apiBaseUrl} ${token}`);
    const limit = this.#limits.get(key) ?? new RateLimit(hostName);
    this.#limits.set(key, limit);
    return limit;
  }
}
