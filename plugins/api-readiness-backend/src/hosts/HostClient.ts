import {
  DefaultGithubCredentialsProvider,
  getGitLabIntegrationRelativePath,
  type GithubCredentialsProvider,
  type ScmIntegrations,
} from '@backstage/integration';
import { errorMessage } from 'api-readiness-engine/internal';

const TIMEOUT_SECONDS = 20;
const MAX_MEGABYTES = 16;
const DEFAULT_WAIT_SECONDS = 60;

/** A request that failed. The message is a clause, such as "GitHub answered 403". */
export class HostError extends Error {
  constructor(
    message: string,
    /** Asking again later may work. */
    readonly isTemporary: boolean,
  ) {
    super(message);
  }
}

/** A repository on GitHub or GitLab. */
export interface HostProject {
  type: 'github' | 'gitlab';
  /** The repository's own route in the host's API. */
  apiUrl: string;
  webUrl: string;
  /** The folder that its URL names: empty, or ending in a slash. */
  folder: string;
}

interface RequestOptions {
  query?: Record<string, string>;
  accept?: string;
  signal?: AbortSignal;
}

const HOST_NAMES = { github: 'GitHub', gitlab: 'GitLab' };

/** When a host that has refused a request for its rate will answer again. */
function rateLimitEnd({ status, headers }: Response): number | undefined {
  const header = (name: string) =>
    headers.get(`x-ratelimit-${name}`) ?? headers.get(`ratelimit-${name}`);
  const wait = Number(headers.get('retry-after'));
  const isUsedUp = header('remaining') === '0';
  if (status !== 429 && !(status === 403 && (wait || isUsedUp)))
    return undefined;
  const reset = isUsedUp && !wait && Number(header('reset')) * 1000;
  return reset || Date.now() + (wait || DEFAULT_WAIT_SECONDS) * 1000;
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

/** Sends GETs to the APIs of GitHub and GitLab, with the credentials of the portal's integrations. */
export class HostClient {
  readonly #github: GithubCredentialsProvider;
  /** By host, the end of a rate limit. */
  readonly #notBefore = new Map<string, number>();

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
    const [, project, folder = ''] =
      /^\/([^/]+\/.+?)(?:\.git)?(?:(?:\/-)?\/(?:tree|blob)\/[^/]+(?:\/(.+?))?)?\/?$/.exec(
        pathname.slice(root.length),
      ) ?? [];
    if (!api || !project) return undefined;
    return {
      type: github ? 'github' : 'gitlab',
      apiUrl: github
        ? `${api}/repos/${project}`
        : `${api}/projects/${encodeURIComponent(project)}`,
      webUrl: `${origin}${root}/${project}`,
      folder: folder && `${decodeURIComponent(folder)}/`,
    };
  }

  /**
   * The body of a route under the project's own, or undefined for a 404.
   *
   * @throws HostError for any other failure.
   */
  async get(
    project: HostProject,
    route: string,
    { query, accept = 'application/json', signal }: RequestOptions = {},
  ): Promise<Buffer | undefined> {
    const name = HOST_NAMES[project.type];
    const url = new URL(project.apiUrl + route);
    url.search = new URLSearchParams(query).toString();
    this.#respectRateLimit(name, url.host);

    let response: Response;
    let body: Buffer | undefined;
    try {
      const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
      const token = await this.#tokenFor(project);
      response = await fetch(url, {
        headers: { accept, ...(token && { authorization: `Bearer ${token}` }) },
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      });
      body = await readBody(response);
    } catch (error) {
      const cause = errorMessage(error);
      throw new HostError(`${name} did not answer (${cause})`, true);
    }

    const { ok, status } = response;
    this.#notBefore.set(
      url.host,
      rateLimitEnd(response) ?? this.#notBefore.get(url.host) ?? 0,
    );
    if (status === 404) return undefined;
    if (!ok) {
      this.#respectRateLimit(name, url.host);
      const isTemporary = status === 429 || status >= 500;
      throw new HostError(`${name} answered ${status}`, isTemporary);
    }
    if (body) return body;
    throw new HostError(
      `an answer of ${name} is over the limit of ${MAX_MEGABYTES} MB`,
      false,
    );
  }

  #respectRateLimit(name: string, host: string): void {
    const end = this.#notBefore.get(host) ?? 0;
    if (Date.now() < end)
      throw new HostError(
        `${name}'s rate limit is used up until ${new Date(end).toISOString()}`,
        true,
      );
  }

  async #tokenFor({ type, webUrl }: HostProject): Promise<string | undefined> {
    return type === 'github'
      ? (await this.#github.getCredentials({ url: webUrl })).token
      : this.integrations.gitlab.byUrl(webUrl)?.config.token;
  }
}
