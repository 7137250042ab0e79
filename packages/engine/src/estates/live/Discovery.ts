import type { GroupKind } from '../../model/kinds';
import { asMappings, asString, at, unique } from '../../util/json/values';
import { hasStatusCode } from './errors';
import type { KubeClient } from './KubeClient';

export interface ServedKind extends GroupKind {
  apiVersion: string;
  plural: string;
  namespaced: boolean;
  hasStatus: boolean;
  /** The path that lists the kind across all namespaces. */
  path: string;
}

interface Entry {
  kinds: Promise<ServedKind[]>;
  expiresAt: number;
  lastGood?: ServedKind[];
}

/** Long, since the watch on CRDs says when a group changes. Jittered, so that the groups are not all read in one minute. */
const cacheTtl = () => (10 + 20 * Math.random()) * 60_000;
const FAILURE_CACHE_TTL = 10_000;
/** Discovery lags behind a CRD, so a group that has just changed is polled for this many milliseconds. */
const SETTLING = 5000;
export const SETTLING_INTERVAL = 1000;

/** References come from objects' fields, so a group is checked before it goes into a path. */
const GROUP_NAME = /^(?:[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?)?$/;

/** Finds where an estate serves a kind. Only the groups that are asked about are read. */
export class Discovery {
  readonly #client: Pick<KubeClient, 'get'>;
  readonly #groups = new Map<string, Entry>();
  readonly #changedAt = new Map<string, number>();

  constructor(client: Pick<KubeClient, 'get'>) {
    this.#client = client;
  }

  get isSettling(): boolean {
    return [...this.#changedAt.keys()].some(group => this.#isSettling(group));
  }

  /** Whether an answer that was good at that time must now be asked for again. */
  hasExpiredSince(time: number): boolean {
    const now = Date.now();
    return [...this.#groups.values()].some(
      ({ expiresAt }) => expiresAt > time && expiresAt <= now,
    );
  }

  noteChange(group: string): void {
    this.#groups.delete(group);
    this.#changedAt.set(group, Date.now());
  }

  forgetAll(): void {
    this.#groups.clear();
  }

  async find(
    { group, kind }: GroupKind,
    signal: AbortSignal,
  ): Promise<ServedKind | undefined> {
    return (await this.kindsIn(group, signal)).find(
      served => served.kind === kind,
    );
  }

  /** The preferred version's kinds come first. */
  kindsIn(group: string, signal: AbortSignal): Promise<ServedKind[]> {
    const cached = this.#groups.get(group);
    if (cached && cached.expiresAt > Date.now()) return cached.kinds;
    const entry: Entry = {
      kinds: this.#read(group, signal).then(
        kinds => (entry.lastGood = kinds),
        error => {
          entry.expiresAt = Math.min(
            entry.expiresAt,
            Date.now() + FAILURE_CACHE_TTL,
          );
          // The group is not known to have changed, so keep its last result and its watches.
          return entry.lastGood ?? Promise.reject(error);
        },
      ),
      expiresAt:
        Date.now() + (this.#isSettling(group) ? SETTLING_INTERVAL : cacheTtl()),
      lastGood: cached?.lastGood,
    };
    this.#groups.set(group, entry);
    return entry.kinds;
  }

  #isSettling(group: string): boolean {
    return Date.now() - (this.#changedAt.get(group) ?? 0) < SETTLING;
  }

  async #read(group: string, signal: AbortSignal): Promise<ServedKind[]> {
    if (!GROUP_NAME.test(group)) return [];
    const get = (path: string) =>
      this.#client
        .get(path, signal)
        .catch(error =>
          hasStatusCode(error, 404) ? {} : Promise.reject(error),
        );

    const described = group
      ? await get(`/apis/${group}`)
      : { versions: [{ groupVersion: 'v1' }] };
    const versions = asMappings([
      at(described, 'preferredVersion'),
      ...asMappings(at(described, 'versions')),
    ]);
    const kinds: ServedKind[] = [];
    for (const apiVersion of unique(
      versions.flatMap(version => asString(version.groupVersion) ?? []),
    )) {
      const base = `/${group ? 'apis' : 'api'}/${apiVersion}`;
      const resources = asMappings(at(await get(base), 'resources'));
      const names = new Set(resources.map(resource => resource.name));
      for (const { name, kind, namespaced } of resources.filter(
        resource => !String(resource.name).includes('/'),
      )) {
        const plural = String(name);
        kinds.push({
          group,
          kind: String(kind),
          apiVersion,
          plural,
          namespaced: namespaced === true,
          hasStatus: names.has(`${plural}/status`),
          path: `${base}/${plural}`,
        });
      }
    }
    return kinds;
  }
}
