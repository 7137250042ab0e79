import {
  API_READINESS_PLUGIN_ID,
  ApiReadinessClient,
  type ApiReadinessClientOptions,
} from 'backstage-plugin-api-readiness-common';
import { isHidden } from './followChanges';
import { LiveSocket, type SocketOptions } from './LiveSocket';

/** The parts of a page come and go together, and each new list of paths costs a permission check. */
const SETTLE = 100;

export type LiveOptions = Required<ApiReadinessClientOptions & SocketOptions>;

/** A client that has the backend send it the answers that are on the page, whenever they change. */
export class LiveClient extends ApiReadinessClient {
  readonly #options: LiveOptions;
  readonly #socket: LiveSocket;
  /** By key: the paths that its last load got. */
  readonly #paths = new Map<string, string[]>();
  readonly #listeners = new Set<{ key: string; onChange(): void }>();
  #timer?: ReturnType<typeof setTimeout>;

  constructor(options: LiveOptions) {
    super({
      ...options,
      fetchApi: { fetch: (url, init) => this.#fetch(url, init) },
    });
    this.#options = options;
    this.#socket = new LiveSocket(options, path => {
      for (const { key, onChange } of this.#listeners)
        if (this.#paths.get(key)?.includes(path)) onChange();
    });
    document.addEventListener('visibilitychange', () => this.#follow());
  }

  /** Runs `load`, whose GETs cost no request if they are followed already, and notes them under `key`. */
  async read<T>(
    key: string,
    load: (client: ApiReadinessClient) => Promise<T>,
  ): Promise<T> {
    const { discoveryApi } = this.#options;
    const paths: string[] = [];
    const get: typeof fetch = async (url, init) => {
      if (init?.method !== 'GET') return this.#fetch(url, init);
      const base = await discoveryApi.getBaseUrl(API_READINESS_PLUGIN_ID);
      const path = String(url).slice(base.length);
      paths.push(path);
      return this.#socket.answer(path) ?? this.#fetch(url, init);
    };
    try {
      return await load(
        new ApiReadinessClient({ discoveryApi, fetchApi: { fetch: get } }),
      );
    } finally {
      this.#paths.set(key, paths);
      this.#followSoon();
    }
  }

  /**
   * Calls `onChange` when what was read under `key` may have changed.
   *
   * @returns A function that stops that.
   */
  subscribe(key: string, onChange: () => void): () => void {
    const listener = { key, onChange };
    this.#listeners.add(listener);
    this.#followSoon();
    return () => {
      this.#listeners.delete(listener);
      this.#followSoon();
    };
  }

  async #fetch(...[url, init]: Parameters<typeof fetch>): Promise<Response> {
    try {
      return await this.#options.fetchApi.fetch(url, init);
    } finally {
      // A user must see their own write at once.
      if (init?.method !== 'GET') this.#socket.forgetAnswers();
    }
  }

  #followSoon(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#follow();
    }, SETTLE);
  }

  #follow(): void {
    const paths = [...this.#listeners].flatMap(
      ({ key }) => this.#paths.get(key) ?? [],
    );
    if (this.#listeners.size === 0 || isHidden()) this.#socket.close();
    else this.#socket.follow([...new Set(paths)]);
  }
}
