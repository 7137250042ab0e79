import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface ProposedChange {
  repository: string;
  title: string;
  description: string;
  branch: string;
  base: string;
  files: Record<string, string>;
}

interface Body {
  [field: string]: unknown;
  tree?: { path: string; sha: string }[];
  actions?: { file_path: string; content: string }[];
}

const decode = (content: unknown) =>
  Buffer.from(String(content), 'base64').toString();

/** A stand-in for the routes that Backstage's GitHub and GitLab publish actions call. */
export class GitHost {
  readonly changes: ProposedChange[] = [];
  readonly #server = http.createServer((request, response) =>
    this.#serve(request, response),
  );
  readonly #blobs: string[] = [];
  #files: Record<string, string> = {};

  static async start(): Promise<GitHost> {
    const host = new GitHost();
    await once(host.#server.listen(0, '127.0.0.1'), 'listening');
    return host;
  }

  get host(): string {
    return `127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  stop(): void {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  async #serve(
    request: http.IncomingMessage,
    response: http.ServerResponse,
  ): Promise<void> {
    const path = new URL(request.url ?? '', 'http://host').pathname;
    const body: Body = JSON.parse((await text(request)) || '{}');
    const [, kind, repository, route = ''] =
      /^\/api\/v\d\/(?:(repos)\/|projects\/)((?<=repos\/)[^/]+\/[^/]+|[^/]+)(.*)/.exec(
        path,
      ) ?? [];
    const call = `${request.method} ${route}`;
    // GitHub's GraphQL is asked whether the branch is there already.
    let answer: object | undefined = { data: { repository: { ref: null } } };
    if (repository)
      answer = kind
        ? this.#github(call, repository, body)
        : this.#gitlab(call, decodeURIComponent(repository), body);
    response
      .writeHead(answer ? 200 : 404, {
        'content-type': 'application/json',
        'x-oauth-scopes': 'repo',
      })
      .end(JSON.stringify(answer ?? { message: 'Not Found' }));
  }

  #propose(
    change: Record<keyof Omit<ProposedChange, 'files'>, unknown>,
  ): string {
    return `http://${this.host}/changes/${this.changes.push({ ...change, files: this.#files } as ProposedChange)}`;
  }

  #github(call: string, repository: string, body: Body): object | undefined {
    if (call === 'GET ')
      return { default_branch: 'main', permissions: { push: true } };
    if (call === 'GET /commits')
      return [{ sha: 'base', commit: { tree: { sha: 'tree' } } }];
    if (call === 'POST /git/blobs')
      return { sha: `${this.#blobs.push(decode(body.content)) - 1}` };
    if (call === 'POST /git/trees')
      this.#files = Object.fromEntries(
        body.tree?.map(({ path, sha }) => [path, this.#blobs[Number(sha)]]) ??
          [],
      );
    if (call.startsWith('POST /git/')) return { sha: 'new' };
    if (call !== 'POST /pulls') return undefined;
    const url = this.#propose({
      repository,
      title: body.title,
      description: body.body,
      branch: body.head,
      base: body.base,
    });
    return { html_url: url, number: 1, base: { ref: body.base } };
  }

  #gitlab(call: string, repository: string, body: Body): object | undefined {
    if (call === 'GET ') return { default_branch: 'main' };
    if (call === 'GET /repository/tree' || call === 'GET /merge_requests')
      return [];
    if (call === 'POST /repository/commits')
      this.#files = Object.fromEntries(
        body.actions?.map(action => [
          action.file_path,
          decode(action.content),
        ]) ?? [],
      );
    if (call.startsWith('POST /repository/')) return { id: 'new' };
    if (call !== 'POST /merge_requests') return undefined;
    return {
      iid: 1,
      web_url: this.#propose({
        repository,
        title: body.title,
        description: body.description,
        branch: body.source_branch,
        base: body.target_branch,
      }),
    };
  }
}
