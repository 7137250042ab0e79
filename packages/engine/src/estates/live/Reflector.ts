// Our own, since client-node's informer needs a whole list at once, keeps whole objects, and stops at its first error.
import { isDeepStrictEqual } from 'node:util';
import type { Change, Observed } from '../../model/observation';
import { asMapping, asString, at, type Mapping } from '../../util/json/values';
import { hasStatusCode, retryAfterOf } from './errors';
import type { Collection, KubeClient } from './KubeClient';
import { backoff, sleep } from './waiting';

/** A transient error is retried this often before it is reported. */
const QUIET_RETRIES = 2;
/** A watch that lasts this long was accepted. A proxy may hold its headers until the first event. */
const WATCH_ACCEPTED_AFTER = 2000;

export interface ReflectorOptions {
  client: Pick<KubeClient, 'list' | 'watch'>;
  collection: Collection;
  project(object: Mapping): Observed[];
  /** Without it, the collection is listed once. */
  watch: boolean;
  maxLag: number;
  /** How many milliseconds to wait after a 403, in place of the usual backoff. */
  deniedRetry?: number;
  /** There is no `change` when the whole collection was read. */
  onChange(change?: Change & { name: string }): void;
  onFault(error: unknown): void;
  onItems?(count: number): void;
}

/** Keeps the projection of one collection up to date: a paged list, then a watch. */
export class Reflector {
  readonly #options: ReflectorOptions;
  readonly #stop = new AbortController();
  #objects?: Map<string, Observed[]>;
  #version?: string;
  #failures = 0;
  /** Watches in a row that seemed accepted, and then failed without any event. */
  #silentFailures = 0;
  #failure?: { error: unknown; inWatch: boolean };
  #behind?: { since: number; error: unknown };
  readonly done: Promise<void>;

  constructor(options: ReflectorOptions) {
    this.#options = options;
    this.done = this.#run(this.#stop.signal);
  }

  /** The error that makes the objects unreliable, if there is one. */
  get error(): unknown {
    const isTooOld =
      Date.now() - (this.behindSince ?? Infinity) > this.#options.maxLag;
    return this.#failure?.error ?? (isTooOld ? this.#behind?.error : undefined);
  }

  /** When an error interrupted the watch. Unset once it has caught up. */
  get behindSince(): number | undefined {
    return this.#behind?.since;
  }

  /** Whether it has either objects or an error to show. */
  get isSettled(): boolean {
    return this.#objects !== undefined || this.error !== undefined;
  }

  get items(): Observed[] {
    const items: Observed[] = [];
    for (const projected of this.#objects?.values() ?? [])
      items.push(...projected);
    return items;
  }

  /** One object's items. Empty if there is no such object, and undefined until the collection has been listed. */
  find(metadata: Mapping): Observed[] | undefined {
    return this.#objects && (this.#objects.get(keyOf({ metadata })) ?? []);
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
    const { client, collection, project, onItems, onChange } = this.#options;
    // A new map, so that no reader sees a partial list.
    const objects = new Map<string, Observed[]>();
    const version = await client.list(collection, signal, items => {
      for (const item of items) objects.set(keyOf(item), project(item));
      onItems?.(items.length);
    });
    this.#objects = objects;
    this.#behind = undefined;
    if (!this.#failure?.inWatch) this.#failure = undefined;
    onChange();
    return version;
  }

  async #watch(version: string, signal: AbortSignal): Promise<void> {
    const { client, collection } = this.#options;
    const startedAt = Date.now();
    const acceptTimer = setTimeout(() => this.#recover(), WATCH_ACCEPTED_AFTER);
    let hasEvents = false;
    try {
      await client.watch(collection, version, signal, (type, object) => {
        hasEvents = true;
        this.#apply(type, object);
      });
    } catch (error) {
      // A proxy may drop every watch. Only a list then shows what has changed.
      if (!hasEvents && Date.now() - startedAt >= WATCH_ACCEPTED_AFTER) {
        this.#version = undefined;
        this.#silentFailures += 1;
      }
      throw error;
    } finally {
      clearTimeout(acceptTimer);
    }
    this.#silentFailures = 0;
    if (Date.now() - startedAt >= 1000) this.#recover();
    // A server that closes every watch at once must not be asked again in a tight loop.
    if (Date.now() - startedAt < 1000) await sleep(1000, signal);
  }

  #apply(type: string, object: Mapping): void {
    const { project, onChange } = this.#options;
    this.#silentFailures = 0;
    this.#version =
      asString(at(object, 'metadata', 'resourceVersion')) ?? this.#version;
    if (type === 'BOOKMARK') return;
    const key = keyOf(object);
    const before = this.#objects?.get(key) ?? [];
    const after = type === 'DELETED' ? [] : project(object);
    // Most writes change nothing that is kept.
    if (isDeepStrictEqual(before, after)) return;
    if (type === 'DELETED') this.#objects?.delete(key);
    else this.#objects?.set(key, after);
    onChange({ name: String(at(object, 'metadata', 'name')), before, after });
  }

  #recover(): void {
    this.#failures = 0;
    const wasUnreadable = this.error !== undefined;
    this.#failure = this.#behind = undefined;
    if (wasUnreadable) this.#options.onChange();
  }

  /** Returns how long to wait before the next try. */
  #recordFailure(error: unknown): number {
    const inWatch = this.#version !== undefined;
    this.#failures += 1;
    this.#behind = { since: this.behindSince ?? Date.now(), error };
    if (hasStatusCode(error, 410)) this.#version = undefined;
    if (hasStatusCode(error, 401, 403, 404) || this.#failures > QUIET_RETRIES)
      this.#failure = { error, inWatch };
    // After a long gap, the resourceVersion may have expired, or be from before the CRD was recreated.
    if (hasStatusCode(error, 404)) this.#version = undefined;
    this.#options.onFault(error);
    return Math.max(
      retryAfterOf(error),
      (hasStatusCode(error, 403) && this.#options.deniedRetry) || 0,
      backoff(Math.max(this.#failures, this.#silentFailures)),
    );
  }
}

function keyOf({ metadata }: Mapping): string {
  const { namespace, name } = asMapping(metadata);
  return [namespace, name].join('/');
}
