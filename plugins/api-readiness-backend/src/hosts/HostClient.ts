import {
  DefaultGithubCredentialsProvider,
  getGitLabIntegrationRelativePath,
  type GithubCredentialsProvider,
  type ScmIntegrations,
} from '@backstage/integration';
import { errorMessage } from 'api-readiness-engine/internal';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import {
  HOST_NAMES,
  type HostProject,
  type HostRequest,
  type HostResponse,
} from './hostApi';
import { HostError, OPERATOR } from './HostError';
import type { HostRepository } from './HostRepository';
import { RateLimit } from './RateLimit';
import { RemoteRepository } from './RemoteRepository';

const BACKGROUND_SECONDS = 20;
/** Somebody is waiting for the answer. GitHub itself gives up on a request after as long. */
const INTERACTIVE_SECONDS = 10;
const MAX_MEGABYTES = 16;

interface SendOptions {
  seconds: number;
  signal?: AbortSignal;
  /** A user's, in place of the integration's. */
  token?: string;
}

async function readBody(response: Response): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = response.body?.getReader();
  for (;;) {
    const part = await reader?.read();
    if (!part || part.done) return Buffer.concat(chunks);
    size += part.value.length;
    if (size > MAX_MEGABYTES * 1024 * 1024) {
      await reader?.cancel();
      return undefined;
    }
    chunks.push(part.value);
  }
}

const whenAborted = (signal: AbortSignal) =>
  new Promise<never>((_, reject) =>
    signal.addEventListener('abort', () => reject(signal.reason)),
  );

/** Calls the APIs of GitHub and GitLab, with the credentials of the portal's integrations or of a user. */
export class HostClient {
  readonly #github: GithubCredentialsProvider;
  /** The integrations' own, by host. */
  readonly #limits = new Map<string, RateLimit>();

  constructor(private readonly integrations: ScmIntegrations) {
    this.#github =
      DefaultGithubCredentialsProvider.fromIntegrations(integrations);
  }

  /** Undefined unless an integration for GitHub or GitLab has the URL's host. */
  projectAt(url: string): HostProject | undefined {
    const github = this.integrations.github.byUrl(url)?.config;
    const gitlab = this.integrations.gitlab.byUrl(url)?.config;
    const api = (github ?? gitlab)?.apiBaseUrl;
    const { origin, pathname } = new URL(url);
    const root = gitlab ? getGitLabIntegrationRelativePath(gitlab) : '';
    const [, project, branch, folder = ''] =
      /^\/([^/]+\/.+?)(?:\.git)?(?:(?:\/-)?\/(?:tree|blob)\/([^/]+)(?:\/(.+?))?)?\/?$/.exec(
        pathname.slice(root.length),
      ) ?? [];
    if (!api || !project) return undefined;
    return {
      type: github ? 'github' : 'gitlab',
      apiUrl: github
        ? `${api}/repos/${project}`
        : `${api}/projects/${encodeURIComponent(project)}`,
      webUrl: `${origin}${root}/${project}`,
      name: project,
      branch: branch && decodeURIComponent(branch),
      folder: folder && `${decodeURIComponent(folder)}/`,
    };
  }

  /**
   * The branch is the given one, else the one in the URL, else the repository's default.
   *
   * @throws HostError unless an integration for GitHub or GitLab has the URL's host.
   */
  repositoryAt(
    url: string,
    { branch, token }: { branch?: string; token?: string } = {},
  ): HostRepository {
    const project = this.projectAt(url);
    if (!project)
      throw new HostError(
        `no integration for GitHub or GitLab has this repository on ${new URL(url).host}`,
        false,
        nextStep(OPERATOR, "add its host to the portal's integrations."),
      );
    const options = { seconds: INTERACTIVE_SECONDS, token };
    return new RemoteRepository(
      { ...project, branch: branch ?? project.branch },
      request => this.#send(project, request, options),
      !!token,
    );
  }

  /**
   * The body of an answer, or undefined for a 404.
   *
   * @throws HostError for any other failure.
   */
  async get(
    project: HostProject,
    request: HostRequest,
    signal: AbortSignal,
  ): Promise<Buffer | undefined> {
    const options = { seconds: BACKGROUND_SECONDS, signal };
    const { status, body } = await this.#send(project, request, options);
    if (status === 404) return undefined;
    if (status < 300) return body;
    const name = HOST_NAMES[project.type];
    throw new HostError(
      `${name} answered ${status}`,
      status === 429 || status >= 500,
    );
  }

  async #send(
    project: HostProject,
    request: HostRequest,
    options: SendOptions,
  ): Promise<HostResponse> {
    const { route, query, accept = 'application/json', etag } = request;
    const name = HOST_NAMES[project.type];
    const url = new URL(project.apiUrl + route);
    url.search = new URLSearchParams(query).toString();
    // A user's limit is their own, and must not hold up the portal.
    const limit =
      (!options.token && this.#limits.get(url.host)) || new RateLimit(name);
    if (!options.token) this.#limits.set(url.host, limit);
    limit.respect(request.isPoll);

    const timeout = AbortSignal.timeout(options.seconds * 1000);
    const signal = AbortSignal.any([timeout, options.signal ?? []].flat());
    let token = options.token;
    const hideToken = (text: string) =>
      token ? text.replaceAll(token.trim(), '***') : text;
    let response: Response;
    let body: Buffer | undefined;
    try {
      // A GitHub App's token comes from the host too.
      token ||= await Promise.race([
        this.#tokenFor(project),
        whenAborted(signal),
      ]);
      response = await fetch(url, {
        method: request.method ?? (request.body ? 'POST' : 'GET'),
        headers: {
          accept,
          ...(token && { authorization: `Bearer ${token}` }),
          ...(request.body && { 'content-type': 'application/json' }),
          // Without the second, fetch adds "no-cache", for which a server may ignore the first.
          ...(etag && { 'if-none-match': etag, 'cache-control': 'max-age=0' }),
        },
        body: request.body && JSON.stringify(request.body),
        signal,
      });
      body = await readBody(response);
    } catch (error) {
      const cause = timeout.aborted
        ? `within ${options.seconds} seconds`
        : `(${hideToken(errorMessage(error))})`;
      throw new HostError(`${name} did not answer ${cause}`, true);
    }

    const { ok, status, headers } = response;
    limit.note(response);
    if (status === 403 || status === 429) limit.respect();
    if (!body)
      throw new HostError(
        `an answer of ${name} is over the limit of ${MAX_MEGABYTES} MB`,
        false,
      );
    return {
      status,
      etag: headers.get('etag') ?? undefined,
      body: ok ? body : Buffer.from(hideToken(body.toString())),
    };
  }

  async #tokenFor({ type, webUrl }: HostProject): Promise<string | undefined> {
    return type === 'github'
      ? (await this.#github.getCredentials({ url: webUrl })).token
      : this.integrations.gitlab.byUrl(webUrl)?.config.token;
  }
}
