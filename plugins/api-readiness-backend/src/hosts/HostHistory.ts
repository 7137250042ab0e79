import {
  HistoryError,
  type Commit,
  type FileAtCommit,
  type HistorySource,
} from 'api-readiness-engine';
import { LRUCache } from 'lru-cache';
import { PAGE_SIZE, type HostApi } from './hostApi';
import { HostError, unlessStatus } from './HostError';
import type { HostProject } from './project';

const MAX_REQUESTS = 500;
const CACHE_BYTES = 64 * 1024 * 1024;
const MAX_CHANGED_FILES = 1000;
const CHECK_ACCESS =
  "check that the integration's credentials may read the repository's commits.";
const WAIT = 'wait for the next read of the repository.';

/** Caches the host's responses. Each request names a commit, so a response never goes stale. */
export const createAnswerCache = () =>
  new LRUCache<string, { answer: unknown }>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ answer }, key) =>
      key.length +
      (Buffer.isBuffer(answer) ? answer : JSON.stringify(answer ?? '')).length,
  });

/** One read of a branch's history through its host's API. */
export class HostHistory implements HistorySource {
  readonly prefix: string;

  /** Maps `commit:path` to an earlier commit with the same content, so that the file is fetched only once. */
  readonly #sameAs = new Map<string, string>();
  #requests = 0;

  constructor(
    readonly head: string,
    private readonly project: HostProject,
    private readonly api: HostApi,
    private readonly cache: ReturnType<typeof createAnswerCache>,
  ) {
    this.prefix = project.folder;
  }

  async log(file: FileAtCommit, limit: number): Promise<Commit[]> {
    const key = ['log', file.commit, file.path];
    const commits = await this.#list(key, limit, n => this.api.log(file, n));
    if (commits.every(({ parents }) => parents.length < 2)) {
      const children = [file.commit, ...commits.map(c => c.parents[0])];
      commits.forEach(({ id }, index) =>
        this.#sameAs.set(`${children[index]}:${file.path}`, id),
      );
    }
    return commits.map(({ message, date, ...commit }) => ({
      ...commit,
      subject: message.split(/\r?\n/)[0],
      date: new Date(date).toISOString(),
      order: Date.parse(date),
    }));
  }

  async readFiles(files: FileAtCommit[]): Promise<(Uint8Array | undefined)[]> {
    const contents = [];
    // Serially, as both GitHub and GitLab ask of API clients.
    for (const { commit, path } of files) {
      const same = this.#sameAs.get(`${commit}:${path}`) ?? commit;
      const read = () =>
        this.api.file({ commit: same, path }).catch(unlessStatus(404));
      contents.push(await this.#get(['file', same, path], read));
    }
    return contents;
  }

  async findOrigins(
    text: string,
    _parent: string,
    commit?: string,
  ): Promise<string[]> {
    if (!commit) return [];
    const read = (page: number) => this.api.diff(commit, page);
    return (await this.#list(['diff', commit], MAX_CHANGED_FILES, read))
      .filter(({ isNew, patch }) => !isNew && (!patch || patch.includes(text)))
      .map(({ path }) => path)
      .filter(path => /\.(?:ya?ml|json)$/i.test(path));
  }

  async mergedAt({ id, date }: Commit): Promise<string | undefined> {
    try {
      const times = await this.#get(['merges', id], () =>
        this.api.mergeTimes(id),
      );
      // A commit with no pull request was pushed to the branch.
      return times.map(time => new Date(time).toISOString()).sort()[0] ?? date;
    } catch (error) {
      // Without permission to read pull requests, the merge time is unknown, but the commit order is still usable.
      if (error instanceof HistoryError && !error.isTemporary) return undefined;
      throw error;
    }
  }

  /** Reads pages until the last one, or until there are more than `limit` items. */
  async #list<T>(
    name: string[],
    limit: number,
    read: (page: number) => Promise<T[]>,
  ): Promise<T[]> {
    const items: T[] = [];
    for (let page = 1; ; page++) {
      const found = await this.#get([...name, `${page}`], () => read(page));
      items.push(...found);
      if (found.length < PAGE_SIZE || items.length > limit) return items;
    }
  }

  async #get<T>(name: string[], read: () => Promise<T>): Promise<T> {
    const key = JSON.stringify([this.project.webUrl, name]);
    const known = this.cache.get(key);
    if (known) return known.answer as T;
    if (++this.#requests > MAX_REQUESTS)
      throw new HistoryError(
        `the history needs more than ${MAX_REQUESTS} API requests, the limit for one read`,
        WAIT,
        true,
      );
    try {
      const answer = await read();
      this.cache.set(key, { answer });
      return answer;
    } catch (error) {
      if (!(error instanceof HostError)) throw error;
      const { message, isTemporary } = error;
      const remedy = isTemporary ? WAIT : CHECK_ACCESS;
      throw new HistoryError(message, remedy, isTemporary);
    }
  }
}
