import { createHash } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Scratch } from './files';
import { appRoute, github } from './gitHostRoutes/github';
import { gitlab } from './gitHostRoutes/gitlab';
import {
  Refusal,
  type Answer,
  type NewChange,
  type ProposedChange,
} from './gitHostRoutes/routes';
import { GitRepository } from './GitRepository';

const PROJECT = /^\/api\/(?:v3\/repos\/([^/]+\/[^/]+)|v4\/projects\/([^/]+))/;

interface Received {
  method: string;
  url: string;
  authorization?: string;
  apiVersion?: string;
  status?: number;
}

/**
 * A stand-in for GitHub (`/api/v3`) and GitLab (`/api/v4`), after their REST documentation. It serves
 * one real Git repository, under any project's name: its files, its history and its pull requests.
 */
export class GitHost {
  readonly requests: Received[] = [];
  /** The pull requests. The first has the number 1. */
  readonly changes: ProposedChange[] = [];
  /** When each commit's pull request was merged, by commit id. */
  readonly merges = new Map<string, string>();
  /** Restricted tokens. Any other token has full access. */
  readonly tokens = new Map<string, 'read-only' | 'expired' | 'no-access'>();
  /** The repositories of `acme` that a GitHub App is installed on. */
  appRepositories?: string[];
  /** Branches that nobody may create. */
  protectedBranches?: RegExp;
  /** Headers for every response, such as rate limit headers. */
  headers: Record<string, string> = {};
  /** An error response for the requests that match. */
  refusal?: {
    url: RegExp;
    method?: string;
    status: number | 'hang';
    headers?: Record<string, string>;
    /** A string is sent verbatim, and an object as JSON. */
    body?: object | string;
    /** Performs the request before failing, as if only the response were lost. */
    isAfterWork?: boolean;
  };
  /** Runs before each request is answered, so that a test can break something at that moment. */
  onRequest?: (request: Received) => Promise<void> | void;
  host = '';
  readonly #server = http.createServer((request, response) =>
    this.#serve(request, response).catch(error =>
      response.writeHead(500).end(JSON.stringify({ message: `${error}` })),
    ),
  );

  private constructor(
    readonly repository: GitRepository,
    private readonly scratch?: Scratch,
  ) {}

  /** Without a repository, it makes one with a README on `main`. */
  static async start(given?: GitRepository): Promise<GitHost> {
    let host = given && new GitHost(given);
    if (!host) {
      const scratch = new Scratch();
      host = new GitHost(new GitRepository(scratch.root), scratch);
      host.repository.commit('Start', { 'README.md': 'A repository.\n' });
    }
    await once(host.#server.listen(0, '127.0.0.1'), 'listening');
    host.host = `127.0.0.1:${(host.#server.address() as AddressInfo).port}`;
    return host;
  }

  /** An item for `integrations.github` or `integrations.gitlab`. */
  integration(type: 'github' | 'gitlab', token = 'stand-in') {
    const baseUrl = `http://${this.host}`;
    const apiBaseUrl = `${baseUrl}/api/${type === 'github' ? 'v3' : 'v4'}`;
    const common = { host: this.host, token, apiBaseUrl };
    return type === 'github' ? common : { ...common, baseUrl };
  }

  /** Merges a pull request, by default the last, and deletes its branch. */
  merge(number = this.changes.length): void {
    const change = this.changes[number - 1];
    const { repository } = this;
    repository.git('checkout', '--quiet', change.base);
    repository.merge(change.branch);
    repository.git('branch', '--delete', change.branch);
    change.state = 'merged';
    change.mergedAt = new Date().toISOString();
    change.mergeCommit = repository.git('rev-parse', 'HEAD');
    this.merges.set(change.mergeCommit, change.mergedAt);
  }

  close(number = this.changes.length): void {
    this.changes[number - 1].state = 'closed';
  }

  reopen(number = this.changes.length): void {
    this.changes[number - 1].state = 'open';
  }

  stop(): void {
    this.#server.close().closeAllConnections();
    this.scratch?.remove();
  }

  async #serve(
    request: http.IncomingMessage,
    response: http.ServerResponse,
  ): Promise<void> {
    const { url = '', method = '', headers } = request;
    const authorization = headers.authorization;
    const received: Received = {
      method,
      url,
      authorization,
      apiVersion: headers['x-github-api-version']?.toString(),
    };
    this.requests.push(received);
    const body: unknown = JSON.parse((await text(request)) || '{}');
    const send = (status: number, more?: object, content?: Buffer | string) => {
      received.status = status;
      response.writeHead(status, { ...this.headers, ...more }).end(content);
    };

    await this.onRequest?.(received);
    const { refusal } = this;
    const json = { 'content-type': 'application/json' };
    if (refusal?.url.test(url) && (refusal.method ?? method) === method) {
      if (refusal.isAfterWork) this.#answer(received, body);
      if (refusal.status !== 'hang')
        send(
          refusal.status,
          { ...json, ...refusal.headers },
          typeof refusal.body === 'string'
            ? refusal.body
            : JSON.stringify(refusal.body ?? {}),
        );
      return;
    }
    const answer = this.#answer(received, body);

    if (answer instanceof Refusal)
      send(answer.status, json, JSON.stringify(answer.body));
    else if (Buffer.isBuffer(answer)) {
      const disposition = 'attachment; filename="repository.tar.gz"';
      send(200, { 'content-disposition': disposition }, answer);
    } else {
      const content = JSON.stringify(answer);
      const etag = `W/"${createHash('sha256').update(content).digest('hex')}"`;
      if (headers['if-none-match'] === etag) send(304, { etag });
      else
        send(
          method === 'POST' ? 201 : 200,
          { ...json, etag, ...this.#linkToNextPage(url, answer) },
          content,
        );
    }
  }

  #linkToNextPage(url: string, answer: Answer) {
    const next = new URL(url, `http://${this.host}`);
    const query = next.searchParams;
    if (!Array.isArray(answer) || `${answer.length}` !== query.get('per_page'))
      return {};
    query.set('page', `${Number(query.get('page') ?? 1) + 1}`);
    return { link: `<${next}>; rel="next"` };
  }

  #answer({ method, url, authorization }: Received, body: unknown): Answer {
    const origin = `http://${this.host}`;
    const { pathname, searchParams: query } = new URL(url, origin);
    const [start, onGithub, onGitlab] = PROJECT.exec(pathname) ?? [];
    const dialect = onGitlab ? gitlab : github;
    const access = this.tokens.get(authorization?.split(' ')[1] ?? '');
    if (access === 'expired') return dialect.unauthorized;
    if (!start)
      return appRoute(pathname, this.appRepositories) ?? dialect.notFound;
    if (access === 'no-access') return dialect.notFound;
    if (method !== 'GET' && !authorization) return dialect.unauthorized;
    if (method !== 'GET' && access === 'read-only') return dialect.cannotPush;

    const project = decodeURIComponent(onGithub ?? onGitlab);
    for (const [pattern, handle] of dialect.routes) {
      const match = pattern.exec(`${method} ${pathname.slice(start.length)}`);
      if (!match) continue;
      const answer = handle({
        git: this.repository,
        names: match.slice(1).map(decodeURIComponent),
        query,
        body,
        project,
        apiUrl: origin + start,
        webUrl: `${origin}/${project}`,
        changes: this.changes,
        merges: this.merges,
        isProtected: branch => !!this.protectedBranches?.test(branch),
        open: change => this.#open(project, change),
      });
      if (answer) return answer;
    }
    return dialect.notFound;
  }

  #open(repository: string, change: NewChange): ProposedChange {
    const { base, branch } = change;
    const changed = (filter: string) =>
      this.repository
        .git(
          'diff',
          '-z',
          '--name-only',
          '--no-renames',
          `--diff-filter=${filter}`,
          `${base}...${branch}`,
        )
        .split('\0')
        .filter(Boolean);
    const read = (file: string) =>
      this.repository.bytes('show', `${branch}:${file}`).toString();
    const number = this.changes.length + 1;
    this.changes.push({
      ...change,
      number,
      url: `http://${this.host}/changes/${number}`,
      repository,
      files: Object.fromEntries(changed('d').map(file => [file, read(file)])),
      removed: changed('D'),
      state: 'open',
    });
    return this.changes[number - 1];
  }
}
