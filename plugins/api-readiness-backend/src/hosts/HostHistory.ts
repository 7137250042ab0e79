import {
  HistoryError,
  type Commit,
  type FileAtCommit,
  type HistorySource,
} from 'api-readiness-engine/internal';
import type { LRUCache } from 'lru-cache';
import type { z } from 'zod';
import { HISTORY_ROUTES, pullRequestsSchema } from './historyRoutes';
import { parseJson, type HostProject, type HostRequest } from './hostApi';
import type { HostClient } from './HostClient';
import { HostError } from './HostError';

const MAX_REQUESTS = 500;
const PAGE_SIZE = 100;
const MAX_CHANGED_FILES = 1000;
const CHECK_ACCESS =
  "check that the integration's credentials may read the repository's commits.";
const WAIT = 'wait for the next read of the repository.';

/** Answers by their request. Each request names a commit, so its answer stays true. */
export type AnswerCache = LRUCache<string, { body?: Buffer }>;

/** One read of a branch's history through its host's API. */
export class HostHistory implements HistorySource {
  readonly prefix: string;
  readonly #routes;
  /** For `commit:path`, an earlier commit that has the same file, and is read anyway. */
  readonly #sameAs = new Map<string, string>();
  #requests = 0;

  constructor(
    readonly head: string,
    private readonly project: HostProject,
    private readonly client: HostClient,
    private readonly cache: AnswerCache,
    private readonly signal: AbortSignal,
  ) {
    this.prefix = project.folder;
    this.#routes = HISTORY_ROUTES[project.type];
  }

  async log(file: FileAtCommit, limit: number): Promise<Commit[]> {
    const { log, commits: schema } = this.#routes;
    const commits = await this.#list(log(file), schema, limit);
    if (commits.every(({ parents }) => parents.length < 2)) {
      const children = [file.commit, ...commits.map(c => c.parents[0])];
      commits.forEach(({ id }, index) =>
        this.#sameAs.set(`${children[index]}:${file.path}`, id),
      );
    }
    return commits.map(commit => ({
      ...commit,
      order: Date.parse(commit.date),
    }));
  }

  async readFiles(files: FileAtCommit[]): Promise<(Uint8Array | undefined)[]> {
    const contents = [];
    // One at a time, as both hosts ask of their clients.
    for (const { commit, path } of files) {
      const same = this.#sameAs.get(`${commit}:${path}`) ?? commit;
      contents.push(await this.#get(this.#routes.file({ commit: same, path })));
    }
    return contents;
  }

  async findOrigins(
    text: string,
    _parent: string,
    commit?: string,
  ): Promise<string[]> {
    if (!commit) return [];
    const { diff, changes } = this.#routes;
    return (await this.#list(diff(commit), changes, MAX_CHANGED_FILES))
      .filter(({ isNew, patch }) => !isNew && (!patch || patch.includes(text)))
      .map(({ path }) => path)
      .filter(path => /\.(?:ya?ml|json)$/i.test(path));
  }

  async mergedAt({ id, date }: Commit): Promise<string | undefined> {
    try {
      const request = this.#routes.pullRequests(id);
      const pulls = await this.#list(request, pullRequestsSchema, 0);
      // A commit with no pull request was pushed to the branch.
      return pulls.flatMap(pull => pull.merged_at ?? []).sort()[0] ?? date;
    } catch (error) {
      // Credentials that may not read pull requests still give the order.
      if (error instanceof HistoryError && !error.isTemporary) return undefined;
      throw error;
    }
  }

  /** Reads pages until the last one, or until there are more than `limit` items. */
  async #list<T>(
    request: HostRequest,
    schema: z.ZodType<T[]>,
    limit: number,
  ): Promise<T[]> {
    const items: T[] = [];
    for (let page = 1; ; page++) {
      const paging = { per_page: `${PAGE_SIZE}`, page: `${page}` };
      const query = { ...request.query, ...paging };
      const body = await this.#get({ ...request, query });
      const found = schema.safeParse(parseJson(body)).data;
      if (!found) {
        // It may be a proxy's page, or a 404 that hides a lack of access.
        this.cache.delete(this.#keyOf({ ...request, query }));
        throw body
          ? new HistoryError(
              "its host's answer is not as its API documents",
              "check the integration's apiBaseUrl.",
            )
          : new HistoryError('its host answered 404', CHECK_ACCESS);
      }
      items.push(...found);
      if (found.length < PAGE_SIZE || items.length > limit) return items;
    }
  }

  #keyOf({ route, query }: HostRequest): string {
    return JSON.stringify([this.project.apiUrl, route, query]);
  }

  async #get(request: HostRequest): Promise<Buffer | undefined> {
    const { client, project, cache, signal } = this;
    const key = this.#keyOf(request);
    const known = cache.get(key);
    if (known) return known.body;
    if (++this.#requests > MAX_REQUESTS)
      throw new HistoryError(
        `the history takes more than the ${MAX_REQUESTS} requests of one read`,
        WAIT,
        true,
      );
    try {
      const body = await client.get(project, request, signal);
      cache.set(key, { body });
      return body;
    } catch (error) {
      if (!(error instanceof HostError)) throw error;
      const { message, isTemporary } = error;
      const remedy = isTemporary ? WAIT : CHECK_ACCESS;
      throw new HistoryError(message, remedy, isTemporary);
    }
  }
}
