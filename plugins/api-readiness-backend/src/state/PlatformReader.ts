import { isDeepStrictEqual } from 'node:util';
import {
  buildPlatform,
  definitionsBeyondGit,
  inSlices,
  platformSteps,
  withUnknownEstates,
  type ApiDefinition,
  type Platform,
  type RepositoryReading,
} from 'api-readiness-engine';
import type { Settings } from '../config/settings';
import { EstateLoader } from './EstateLoader';
import type { Stores } from './openStores';
import { RevisionCache } from './RevisionCache';
import type { Revisions } from './RevisionStore';

/** What a platform was built from, and how to build it as it would be after a change. */
export interface PlatformOrigin {
  readings: RepositoryReading[];
  build(readings: RepositoryReading[]): Platform;
}

/** Builds the platform from the stored repositories and definitions. Estates are judged by it, and pages show it. */
export class PlatformReader {
  readonly #definitions = new RevisionCache<ApiDefinition[]>();
  readonly #repositories = new RevisionCache<RepositoryReading>();
  readonly #platforms = new RevisionCache<Platform>();
  readonly #origins = new WeakMap<Platform, PlatformOrigin>();
  /** The definitions that the last platform was built from, and how often they have changed. */
  #found = { definitions: [] as ApiDefinition[], version: 0 };
  protected readonly loader: EstateLoader;

  constructor(
    protected readonly settings: Settings,
    protected readonly stores: Stores,
  ) {
    this.loader = new EstateLoader(stores);
  }

  /** The same object for as long as nothing in it has changed. */
  async platform(): Promise<Platform> {
    return (await this.readPlatform()).platform;
  }

  /** @param platform - One that this reader returned. */
  originOf(platform: Platform): PlatformOrigin {
    const origin = this.#origins.get(platform);
    if (!origin) throw new Error('This platform was built elsewhere');
    return origin;
  }

  /** The APIs as this estate defines them. */
  async definitions(name: string): Promise<ApiDefinition[]> {
    const revision = await this.stores.revisions.of(`setup ${name}`);
    return this.#definitionsAt(name, revision);
  }

  #definitionsAt(name: string, revision: string | undefined) {
    return this.#definitions.get(name, revision, () =>
      this.loader.definitions(name),
    );
  }

  protected async readPlatform(): Promise<{
    platform: Platform;
    readAt: Map<string, string | undefined>;
    revisions: Revisions;
  }> {
    const { settings, stores } = this;
    const [revisions, heads, allUnseen] = await Promise.all([
      stores.revisions.all(),
      stores.repositories.heads(),
      stores.estates.unseen(),
    ]);
    const readAt = new Map(heads.map(head => [head.name, head.readAt]));
    const names = settings.estates.map(({ name }) => name);
    const unseen = names.filter(name => allUnseen.includes(name));
    const sources = [
      ...settings.repositories,
      ...settings.extensions.recordSources,
    ].map(({ name }) => ({
      name,
      revision: revisions.get(`repository ${name}`)?.revision,
      fault: stores.faults.ofRepository(name, readAt.get(name)),
    }));
    const setups = names.map(name => revisions.get(`setup ${name}`)?.revision);

    const platform = await this.#platforms.get(
      'read',
      JSON.stringify([sources, setups, unseen]),
      async () => {
        const readings = await Promise.all(
          sources.map(
            async (
              { name, revision, fault },
              index,
            ): Promise<RepositoryReading> => ({
              ...(await this.#repositories.get(name, revision, () =>
                stores.repositories.load(name),
              )),
              ...(fault && { error: fault }),
              type: index < settings.repositories.length ? 'files' : 'issues',
            }),
          ),
        );
        const onEstates = await Promise.all(
          names.map((name, index) => this.#definitionsAt(name, setups[index])),
        );
        // Estates that define an API alike share one object.
        const found = definitionsBeyondGit(readings, [
          ...new Set(onEstates.flat()),
        ]);
        const { definitions, version } = this.#found;
        if (!isDeepStrictEqual(found, definitions))
          this.#found = { definitions: found, version: version + 1 };
        const key = [sources, this.#found.version];
        const plain = await this.#build(key, readings, found, []);
        // An unseen estate can only excuse a register's mistake.
        return plain.registerMistakes.length > 0 && unseen.length > 0
          ? this.#build(key, readings, found, unseen)
          : plain;
      },
    );
    return { platform, readAt, revisions };
  }

  /** A new platform makes every estate be judged again, so one is built only if its inputs have changed. */
  #build(
    key: unknown,
    readings: RepositoryReading[],
    found: ApiDefinition[],
    unseen: string[],
  ): Promise<Platform> {
    const names = this.settings.estates.map(({ name }) => name);
    const build = (from: RepositoryReading[]) =>
      withUnknownEstates(buildPlatform(from, found, unseen), from, names);
    return this.#platforms.get(
      unseen.length > 0 ? 'built with unseen' : 'built',
      JSON.stringify([key, unseen]),
      async () => {
        const built = withUnknownEstates(
          await inSlices(platformSteps(readings, found, unseen)),
          readings,
          names,
        );
        this.#origins.set(built, { readings, build });
        return built;
      },
    );
  }
}
