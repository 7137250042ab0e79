import { hash } from 'node:crypto';
import {
  buildPlatform,
  definitionsBeyondGit,
  inSlices,
  platformSteps,
  withUnknownEstates,
  type ApiDefinition,
  type EstateNamespaces,
  type EstateStatus,
  type Platform,
  type RepositoryReading,
  type ReviewContext,
} from 'api-readiness-engine';
import {
  nextStep,
  type InstanceRef,
  type SourceError,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Settings } from '../config/settings';
import { MAX_SKEW } from './DatabaseClock';
import type { Stores } from './openStores';

/** A live estate is written every few seconds and a snapshot every minute, changed or not. */
const MAX_SILENCE = 2 * 60_000;

/** A time in the future says nothing about the present. */
function isStale(time: string, now: number): boolean {
  const age = now - Date.parse(time);
  return age > MAX_SILENCE || age < -MAX_SKEW;
}

/** When a backend last judged an estate, if none has for too long. 0.1.0 did not store that for a snapshot. */
export function unwatchedSince(
  { source, assessment }: Pick<EstateStatus, 'source' | 'assessment'>,
  now: number,
): string | undefined {
  const time =
    assessment?.judgedAt ??
    (source === 'live' ? assessment?.observedAt : undefined);
  return time && isStale(time, now) ? time : undefined;
}

const UNWATCHED: SourceError = {
  message: 'No backend has read it in the last two minutes.',
  ...nextStep('Portal operator', "if this lasts, look at the backend's log."),
};

/** Loads a value again only when its revision has changed. */
class RevisionCache<T> {
  readonly #entries = new Map<
    string,
    { revision: string | undefined; value: Promise<T> }
  >();

  get(
    key: string,
    revision: string | undefined,
    load: () => Promise<T>,
  ): Promise<T> {
    const cached = this.#entries.get(key);
    if (cached && cached.revision === revision) return cached.value;
    const value = load();
    this.#entries.set(key, { revision, value });
    value.catch(() => this.#entries.delete(key));
    return value;
  }
}

export interface ReadinessState {
  /** The same object for as long as nothing in it has changed. */
  platform: Platform;
  /** When each repository was last read, which `platform` does not keep up with. */
  readAt: Map<string, string | undefined>;
  statuses: EstateStatus[];
  /** By the database's clock, in Unix milliseconds. */
  now: number;
}

/** What a platform was built from, and how to build it as it would be after a change. */
export interface PlatformOrigin {
  readings: RepositoryReading[];
  build(readings: RepositoryReading[]): Platform;
}

/** Reads what is stored. It never asks an estate or a Git host, so any replica can serve a page. */
export class ReadinessReader {
  readonly #definitions = new RevisionCache<ApiDefinition[]>();
  readonly #namespaces = new RevisionCache<EstateNamespaces | undefined>();
  readonly #repositories = new RevisionCache<RepositoryReading>();
  readonly #platforms = new RevisionCache<Platform>();
  readonly #origins = new WeakMap<Platform, PlatformOrigin>();
  readonly #reviews = new RevisionCache<ReviewContext['reviews']>();
  readonly #estates = new RevisionCache<
    Pick<EstateStatus, 'assessment' | 'error'>
  >();

  constructor(
    private readonly settings: Settings,
    private readonly stores: Stores,
  ) {}

  /**
   * Differs whenever something that readers see has changed, and is the same on every replica. It costs one small query.
   * An estate that is merely read again does not change it. One that falls silent does, and so does a new day.
   */
  async revision(): Promise<string> {
    const now = this.stores.clock.now();
    const topics = (await this.stores.revisions.all()).map(
      ({ revision, seen_at }) => [revision, seen_at && isStale(seen_at, now)],
    );
    return hash(
      'sha256',
      `${new Date(now).toISOString().slice(0, 10)} ${topics} ${this.stores.faults.revision}`,
    );
  }

  async platform(): Promise<Platform> {
    return (await this.#readHeads()).platform;
  }

  /** @param platform - One that this reader gave. */
  originOf(platform: Platform): PlatformOrigin {
    const origin = this.#origins.get(platform);
    if (!origin) throw new Error('This platform was built elsewhere');
    return origin;
  }

  /** The APIs as this estate defines them. */
  async definitions(name: string): Promise<ApiDefinition[]> {
    const { estates } = this.stores;
    const revision = (await estates.heads()).find(
      head => head.name === name,
    )?.definitionsRevision;
    return this.#definitions.get(name, revision, () =>
      estates.loadDefinitions(name),
    );
  }

  /** By estate. One that has never been read has none. */
  async namespaces(): Promise<Map<string, EstateNamespaces | undefined>> {
    const { estates } = this.stores;
    const namespaces = new Map<string, EstateNamespaces | undefined>();
    for (const { name, definitionsRevision } of await estates.heads())
      namespaces.set(
        name,
        await this.#namespaces.get(name, definitionsRevision, () =>
          estates.loadNamespaces(name),
        ),
      );
    return namespaces;
  }

  async hasInstance(instance: InstanceRef): Promise<boolean> {
    return (await this.stores.instances.find(instance)) !== undefined;
  }

  async state(): Promise<ReadinessState> {
    const { platform, repositories, estates } = await this.#readHeads();
    const statuses = this.settings.estates.map(
      async (settings): Promise<EstateStatus> => {
        const { name, requests } = settings;
        const target = {
          requestsGoTo: requests?.provider,
          requestsRepository: requests && {
            url: requests.url,
            needsUserToken: requests.needsUserToken,
          },
        };
        const revision = estates.find(head => head.name === name)?.revision;
        const { assessment, error } = await this.#estates.get(
          name,
          revision,
          () => this.stores.estates.load(name),
        );
        const source = 'snapshot' in settings ? 'snapshot' : 'live';
        const seenAt =
          source === 'live' ? assessment?.observedAt : assessment?.judgedAt;
        const silence =
          seenAt && isStale(seenAt, this.stores.clock.now())
            ? UNWATCHED
            : undefined;
        return {
          name,
          source,
          ...target,
          assessment,
          error: this.stores.faults.estates.get(name) ?? error ?? silence,
        };
      },
    );
    return {
      platform,
      readAt: new Map(repositories.map(head => [head.name, head.readAt])),
      statuses: await Promise.all(statuses),
      now: this.stores.clock.now(),
    };
  }

  async reviews(): Promise<ReviewContext['reviews']> {
    const { reviews } = this.stores;
    return this.#reviews.get('', String(await reviews.count()), () =>
      reviews.all(),
    );
  }

  async reviewContext(): Promise<ReviewContext> {
    const [{ platform, statuses }, reviews, proofs] = await Promise.all([
      this.state(),
      this.reviews(),
      this.stores.history.proofs(),
    ]);
    return {
      platform,
      statuses,
      reviews,
      proofs,
      now: new Date(this.stores.clock.now()),
    };
  }

  async #readHeads() {
    const { settings, stores } = this;
    const [repositories, estates] = await Promise.all([
      stores.repositories.heads(),
      stores.estates.heads(),
    ]);
    const unseen = settings.estates
      .map(({ name }) => name)
      .filter(name =>
        estates.some(head => head.name === name && head.isUnseen),
      );
    const faults = new Map(
      [...stores.faults.repositories.keys()].flatMap(name => {
        const error = stores.faults.ofRepository(
          name,
          repositories.find(head => head.name === name)?.readAt,
        );
        return error ? [[name, error]] : [];
      }),
    );
    const revision = [
      ...repositories.map(head => head.revision),
      ...estates.map(head => head.definitionsRevision),
      JSON.stringify([unseen, ...faults]),
    ]
      .sort()
      .join('');
    const platform = await this.#platforms.get('', revision, async () => {
      const sources = [
        ...settings.repositories,
        ...settings.extensions.recordSources,
      ];
      const revisions = sources.map(
        ({ name }) => repositories.find(head => head.name === name)?.revision,
      );
      const readings = await Promise.all(
        sources.map(async ({ name }, index) => ({
          ...(await this.#repositories.get(name, revisions[index], () =>
            stores.repositories.load(name),
          )),
          ...(faults.has(name) && { error: faults.get(name) }),
          type:
            index < settings.repositories.length
              ? ('files' as const)
              : ('issues' as const),
        })),
      );
      const onEstates = await Promise.all(
        settings.estates.map(({ name }) => this.definitions(name)),
      );
      // A new platform has every estate judged again, so one is built only if what it is made of has changed.
      const found = definitionsBeyondGit(readings, onEstates.flat());
      return this.#platforms.get(
        'built',
        JSON.stringify([revisions, found, unseen, ...faults]),
        async () => {
          const names = settings.estates.map(({ name }) => name);
          const build = (from: RepositoryReading[]) =>
            withUnknownEstates(buildPlatform(from, found, unseen), from, names);
          const built = withUnknownEstates(
            await inSlices(platformSteps(readings, found, unseen)),
            readings,
            names,
          );
          this.#origins.set(built, { readings, build });
          return built;
        },
      );
    });
    return { platform, repositories, estates };
  }
}
