import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import {
  ANNOTATION_LOCATION,
  stringifyEntityRef,
  type Entity,
} from '@backstage/catalog-model';
import type {
  CatalogService,
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import {
  ANNOTATION_INSTANCE,
  parseInstanceRef,
  readAllPages,
  type ApiReadinessClient,
  type InstanceRef,
} from 'backstage-plugin-api-readiness-common/internal';
import {
  RESEND_EVERY,
  type ProviderOptions,
} from './ApiReadinessEntityProvider';
import type { InstanceSettings } from './config';
import { instanceEntity, mayStillExist, isWanted } from './instances';
import { readPlatform, tokenFor, type PlatformClient } from './readPlatform';

const PROVIDER = 'api-readiness-instances';
/** Each mutation is one catalog transaction, which must stay short. */
const BATCH_SIZE = 500;

interface Options extends Omit<
  ProviderOptions,
  'client' | 'templates' | 'catalog'
> {
  client: PlatformClient &
    Pick<ApiReadinessClient, 'getInventory' | 'listInstanceRefs'>;
  catalog: Pick<CatalogService, 'streamEntities'>;
  /** Undefined while the feature is off. */
  settings?: InstanceSettings;
}

interface Provided {
  instance: InstanceRef;
  /** The entity as this process last sent it. Undefined makes the next run send it again. */
  json?: string;
}

function* inBatches<T>(items: T[]): Generator<T[]> {
  for (let start = 0; start < items.length; start += BATCH_SIZE)
    yield items.slice(start, start + BATCH_SIZE);
}

/** Provides a `Resource` for each instance, using delta mutations. */
export class InstanceEntityProvider implements EntityProvider {
  /** By entity reference. */
  readonly #provided = new Map<string, Provided>();
  #comparedAt = -Infinity;
  /** A hash of the inventory and the instances, if the catalog has exactly their entities. */
  #settled?: string;

  constructor(private readonly options: Options) {}

  getProviderName(): string {
    return PROVIDER;
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    const { settings, runner, logger } = this.options;
    if (!settings) {
      // Removes the entities from when the feature was on.
      await connection.applyMutation({ type: 'full', entities: [] });
      return;
    }
    await runner.run({
      id: PROVIDER,
      fn: () =>
        this.#provide(connection, settings).catch(error =>
          logger.warn(
            `Could not update the instance entities: ${error.message}`,
          ),
        ),
    });
  }

  async #provide(
    connection: EntityProviderConnection,
    settings: InstanceSettings,
  ): Promise<void> {
    const { auth, client, defaults } = this.options;
    if (Date.now() - this.#comparedAt >= RESEND_EVERY)
      await this.#readCatalog();

    const token = await tokenFor(auth);
    const { digest } = await client.getInventory(token);
    const list = async () =>
      (await readAllPages(page => client.listInstanceRefs(page, token))).filter(
        instance => isWanted(instance, settings),
      );
    const hashOf = (listed: InstanceRef[]) =>
      hash('sha256', JSON.stringify([digest, listed]));
    if (this.#settled && this.#settled === hashOf(await list())) return;
    this.#settled = undefined;

    // Read the platform before the instances: the backend stores an estate's instances before it marks
    // the estate as read.
    const platform = await readPlatform(client, token);
    const instances = await list();

    const apis = new Map(platform.apis.map(api => [api.id, api]));

    const seen = new Set<string>();
    for (const batch of inBatches(instances)) {
      const changed = new Map<string, Provided & { entity: Entity }>();
      for (const instance of batch) {
        const api = apis.get(instance.api);
        if (!api) continue;
        const owner = instance.team ?? api.owner ?? defaults.owner;
        const entity = instanceEntity(instance, api, { ...defaults, owner });
        const ref = stringifyEntityRef(entity);
        const json = JSON.stringify(entity);
        seen.add(ref);
        if (this.#provided.get(ref)?.json !== json)
          changed.set(ref, { instance, json, entity });
      }
      if (changed.size > 0)
        await connection.applyMutation({
          type: 'delta',
          added: [...changed.values()].map(({ entity }) => ({
            entity,
            locationKey: PROVIDER,
          })),
          removed: [],
        });
      for (const [ref, { instance, json }] of changed)
        this.#provided.set(ref, { instance, json });
      await setImmediate();
    }

    const gone = [...this.#provided].filter(
      ([ref, { instance }]) =>
        !seen.has(ref) &&
        !(isWanted(instance, settings) && mayStillExist(instance, platform)),
    );
    for (const batch of inBatches(gone)) {
      await connection.applyMutation({
        type: 'delta',
        added: [],
        removed: batch.map(([entityRef]) => ({
          entityRef,
          locationKey: PROVIDER,
        })),
      });
      for (const [ref] of batch) this.#provided.delete(ref);
    }
    // An entity that was kept in doubt must be looked at again.
    if (this.#provided.size === seen.size) this.#settled = hashOf(instances);
  }

  /**
   * Loads the entities that earlier runs left in the catalog, and marks all to be sent again. The
   * catalog skips unchanged ones.
   */
  async #readCatalog(): Promise<void> {
    const { auth, catalog } = this.options;
    const pages = catalog.streamEntities(
      {
        filter: { kind: 'Resource', 'spec.type': 'instance' },
        fields: [
          'kind',
          'metadata.name',
          'metadata.namespace',
          'metadata.annotations',
        ],
      },
      { credentials: await auth.getOwnServiceCredentials() },
    );
    this.#settled = undefined;
    for (const provided of this.#provided.values()) provided.json = undefined;
    for await (const page of pages) {
      for (const entity of page) {
        const annotations = entity.metadata.annotations ?? {};
        const instance = parseInstanceRef(
          annotations[ANNOTATION_INSTANCE] ?? '',
        );
        // People may put the annotation on entities of their own.
        if (
          instance &&
          annotations[ANNOTATION_LOCATION]?.startsWith('api-readiness:')
        )
          this.#provided.set(stringifyEntityRef(entity), { instance });
      }
    }
    this.#comparedAt = Date.now();
  }
}
