import { asMappings, asString, at, type Mapping } from '../../text/values';
import type { Observed } from '../observation';
import { hasStatusCode, KubeError } from './errors';
import type { Collection, KubeClient } from './KubeClient';
import { backoff, sleep } from './waiting';

/** A passing fault is retried this often before it is reported. */
const QUIET_RETRIES = 2;
/** A watch that lasts this long was accepted. A proxy may hold its headers until the first event. */
const WATCH_PROOF = 2000;
const MOST_RETRY_AFTER_SECONDS = 300;

export interface ReflectorOptions {
  client: Pick<KubeClient, 'list' | 'watch'>;
  collection: Collection;
  project(object: Mapping): Observed[];
  /** Without it, the collection is listed once. */
  watch: boolean;
  /** `name` is absent when the whole collection was read. */
  onChange(name?: string): void;
  onFault(error: unknown): void;
  onPage?(count: number): void;
}

/** Keeps the projection of one collection up to date: a paged list, then a watch. */
export class Reflector {
  readonly #options: ReflectorOptions;
  readonly #stop = new AbortController();
  #objects?: Map<string, Observed[]>;
  #version?: string;
  #failures = 0;
  #failure?: { error: unknown; inWatch: boolean };
  readonly done: Promise<void>;

  constructor(options: ReflectorOptions) {
    this.#options = options;
    this.done = this.#run(this.#stop.signal);
  }

  /** Why its objects cannot be trusted, if they cannot. */
  get error(): unknown {
    return this.#failure?.error;
  }

  /** Whether it has either objects or an error to show. */
  get isSettled(): boolean {
    return this.#objects !== undefined || this.#failure !== undefined;
  }

  get items(): Observed[] {
    return [...(this.#objects?.values() ?? [])].flat();
  }

  stop(): void {
    this.#stop.abort();
  }

  async #run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        this.#version ??= await this.#list(signal);
        if (!this.#options.watch) return;
        await this.#watch(this.#version, signal);
      } catch (error) {
        if (signal.aborted) return;
        await sleep(this.#recordFailure(error), signal);
      }
    }
  }

  async #list(signal: AbortSignal): Promise<string> {
    const { client, collection, project, onPage, onChange } = this.#options;
    // Filled aside, so that nobody sees half a list.
    const objects = new Map<string, Observed[]>();
    const version = await client.list(collection, signal, items => {
      for (const item of asMappings(items))
        objects.set(keyOf(item), project(item));
      onPage?.(items.length);
    });
    this.#objects = objects;
    if (!this.#failure?.inWatch) this.#failure = undefined;
    onChange();
    return version;
  }

  async #watch(version: string, signal: AbortSignal): Promise<void> {
    const { client, collection, project, onChange } = this.#options;
    const startedAt = Date.now();
    const proof = setTimeout(() => this.#recover(), WATCH_PROOF);
    try {
      for await (const { type, object } of client.watch(
        collection,
        version,
        signal,
      )) {
        this.#version =
          asString(at(object, 'metadata', 'resourceVersion')) ?? this.#version;
        if (type === 'BOOKMARK') continue;
        if (type === 'DELETED') this.#objects?.delete(keyOf(object));
        else this.#objects?.set(keyOf(object), project(object));
        onChange(asString(at(object, 'metadata', 'name')));
      }
    } finally {
      clearTimeout(proof);
    }
    // A server that closes every watch at once must not be asked again in a tight loop.
    if (Date.now() - startedAt < 1000) await sleep(1000, signal);
  }

  #recover(): void {
    this.#failures = 0;
    if (!this.#failure) return;
    this.#failure = undefined;
    this.#options.onChange();
  }

  /** Returns how long to wait before the next try. */
  #recordFailure(error: unknown): number {
    const inWatch = this.#version !== undefined;
    this.#failures += 1;
    if (hasStatusCode(error, 410)) this.#version = undefined;
    if (hasStatusCode(error, 401, 403, 404) || this.#failures > QUIET_RETRIES)
      this.#failure = { error, inWatch };
    // After a long gap the version may be too old, or from before the CRD was made anew.
    if (hasStatusCode(error, 404)) this.#version = undefined;
    this.#options.onFault(error);
    const asked =
      error instanceof KubeError
        ? Math.min(error.retryAfterSeconds ?? 0, MOST_RETRY_AFTER_SECONDS)
        : 0;
    return Math.max(asked * 1000, backoff(this.#failures));
  }
}

function keyOf(object: Mapping): string {
  return `${at(object, 'metadata', 'namespace') ?? ''}/${at(object, 'metadata', 'name')}`;
}
