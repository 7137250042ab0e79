import type { AuthService } from '@backstage/backend-plugin-api';
import { ResponseError, ServiceUnavailableError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { LRUCache } from 'lru-cache';
import type { AccessSettings } from '../config/settings';
import type { ReadinessReader } from '../state/ReadinessReader';
import { groupNamedAfter, Ownership } from './Ownership';
import type { DetailsScope } from './rules';

interface Options {
  settings: AccessSettings;
  reader: ReadinessReader;
  catalog: Pick<CatalogService, 'getEntitiesByRefs'>;
  auth: AuthService;
}

/** Finds out who owns each API and each namespace. */
export class Teams {
  readonly #isGroup = new LRUCache<string, boolean>({
    max: 50_000,
    ttl: 20_000,
  });
  #cached?: { revision: string; ownership: Ownership };

  constructor(private readonly options: Options) {}

  isAdmin(refs: string[]): boolean {
    return this.options.settings.admins.some(admin => refs.includes(admin));
  }

  /** @param revision - The current `ReadinessReader.revision()`, if the caller already has it. */
  async ownership(revision?: string): Promise<Ownership> {
    const { settings, reader } = this.options;
    const current = revision ?? (await reader.revision());
    if (this.#cached?.revision === current) return this.#cached.ownership;
    const ownership = new Ownership(
      settings,
      await reader.state(),
      await reader.namespaces(),
    );
    this.#cached = { revision: current, ownership };
    return ownership;
  }

  /** The team of each namespace: from the config, else the Namespace's annotation, else the group of the same name. */
  async teamsOf(places: DetailsScope[]): Promise<(string | undefined)[]> {
    const ownership = await this.ownership();
    const named = places.map(place => ownership.namedTeam(place));
    const guessed = places.map(({ namespace }, index) =>
      namespace && !named[index] ? groupNamedAfter(namespace) : undefined,
    );
    const groups = await this.#existing(guessed.flatMap(ref => ref ?? []));
    return guessed.map((ref, index) =>
      ref && groups.has(ref) ? ref : named[index],
    );
  }

  async #existing(refs: string[]): Promise<Set<string>> {
    const { catalog, auth } = this.options;
    const known = new Map(refs.map(ref => [ref, this.#isGroup.get(ref)]));
    const entityRefs = [...known.keys()].filter(
      ref => known.get(ref) === undefined,
    );
    if (entityRefs.length > 0) {
      const { items } = await catalog
        .getEntitiesByRefs(
          { entityRefs, fields: ['kind'] },
          { credentials: await auth.getOwnServiceCredentials() },
        )
        .catch(error => {
          // A portal without a catalog has no groups.
          if (error instanceof ResponseError && error.statusCode === 404)
            return { items: [] };
          throw new ServiceUnavailableError(
            "The catalog did not answer, so the namespace's team is not known. Try again in a few minutes",
          );
        });
      entityRefs.forEach((ref, index) => {
        known.set(ref, Boolean(items[index]));
        this.#isGroup.set(ref, Boolean(items[index]));
      });
    }
    return new Set(refs.filter(ref => known.get(ref)));
  }
}
