import { once } from 'node:events';
import http from 'node:http';
import type { GitRepository } from './GitRepository';

type Answer = object | Buffer | undefined;

/** A stand-in for the routes by which GitHub and GitLab serve the files and the history of `acme/platform`. */
export class HistoryHost {
  readonly requests: { url: string; authorization?: string }[] = [];
  /** By commit, when its pull request was merged. */
  readonly merges = new Map<string, string>();
  refusal?: { url: RegExp; status: number; headers?: Record<string, string> };
  host = '';
  readonly #server = http.createServer((request, response) => {
    const { url = '', headers } = request;
    this.requests.push({ url, authorization: headers.authorization });
    if (this.refusal?.url.test(url)) {
      response.writeHead(this.refusal.status, this.refusal.headers).end('{}');
      return;
    }
    const answer = this.#answer(new URL(url, `http://${this.host}`));
    response
      .writeHead(answer ? 200 : 404, {
        'content-type': 'application/json',
        'content-disposition': 'attachment; filename="platform.tar.gz"',
      })
      .end(Buffer.isBuffer(answer) ? answer : JSON.stringify(answer ?? {}));
  });

  private constructor(private readonly repository: GitRepository) {}

  static async start(repository: GitRepository): Promise<HistoryHost> {
    const host = new HistoryHost(repository);
    await once(host.#server.listen(0, '127.0.0.1'), 'listening');
    host.host = `127.0.0.1:${(host.#server.address() as { port: number }).port}`;
    return host;
  }

  stop(): void {
    this.#server.close().closeAllConnections();
  }

  #answer({ pathname, searchParams: query }: URL): Answer {
    const [, github, route = ''] =
      /^\/api\/(?:(v3)\/repos\/acme\/|v4\/projects\/acme%2F)platform(?:\/repository)?(.*)/.exec(
        pathname,
      ) ?? [];
    const [, kind, name, part] = route.split('/').map(decodeURIComponent);
    const archiveUrl = `http://${this.host}/api/v3/repos/acme/platform/{archive_format}{/ref}`;
    const project = { default_branch: 'main', archive_url: archiveUrl };
    if (!kind) return project;
    if (kind === 'tarball' || kind.startsWith('archive'))
      return this.repository.bytes(
        'archive',
        '--format=tar.gz',
        '--prefix=platform/',
        'main',
      );
    if (kind === 'contents' || kind === 'files') {
      const file = github ? decodeURIComponent(route.slice(10)) : name;
      const ref = query.get('ref') ?? 'main';
      return this.repository.git('ls-tree', ref, '--', file)
        ? this.repository.bytes('show', `${ref}:${file}`)
        : undefined;
    }
    if (!name) return this.#log(query, !!github);
    if (part === 'status')
      return {
        sha: this.repository.git('rev-parse', name),
        repository: project,
      };
    if (part === 'pulls' || part === 'merge_requests')
      return this.merges.has(name)
        ? [{ merged_at: this.merges.get(name) }]
        : [];
    return this.#diff(name, !!github);
  }

  #log(query: URLSearchParams, isGithub: boolean): object[] {
    const size = Number(query.get('per_page') ?? 20);
    const lines = this.repository.git(
      'log',
      '--format=%H|%P|%cI|%s',
      `--max-count=${size}`,
      `--skip=${(Number(query.get('page') ?? 1) - 1) * size}`,
      query.get(isGithub ? 'sha' : 'ref_name') ?? 'main',
      '--',
      query.get('path') ?? '.',
    );
    return (lines.match(/.+/g) ?? []).map(line => {
      const [id, ids, date, subject] = line.split('|');
      const parents = ids.split(' ').filter(Boolean);
      const message = `${subject}\n\nA body.`;
      const web = `http://${this.host}/acme/platform`;
      return isGithub
        ? {
            sha: id,
            html_url: `${web}/commit/${id}`,
            parents: parents.map(sha => ({ sha })),
            commit: { message, committer: { date } },
          }
        : {
            id,
            web_url: `${web}/-/commit/${id}`,
            parent_ids: parents,
            message,
            committed_date: date,
          };
    });
  }

  #diff(commit: string, isGithub: boolean): object {
    const range = [`${commit}^`, commit];
    const lines = this.repository.git('diff', '-M', '--name-status', ...range);
    const files = (lines.match(/.+/g) ?? []).map(line => {
      const [[letter], before, after] = line.split('\t');
      const patch = this.repository.git('diff', ...range, '--', before);
      const statuses = { A: 'added', D: 'removed', R: 'renamed' };
      return isGithub
        ? {
            filename: after ?? before,
            previous_filename: after && before,
            status: statuses[letter as 'A'] ?? 'modified',
            patch,
          }
        : {
            old_path: before,
            new_file: letter === 'A',
            renamed_file: letter === 'R',
            diff: patch,
          };
    });
    return isGithub ? { files } : files;
  }
}
