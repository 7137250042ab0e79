import { setImmediate as nextTurn } from 'node:timers/promises';
import type {
  AuthService,
  LoggerService,
  SchedulerServiceTaskRunner,
} from '@backstage/backend-plugin-api';
import { stringifyEntityRef, type Entity } from '@backstage/catalog-model';
import type {
  CatalogService,
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import {
  readAllPages,
  type ApiReadinessClient,
  type Inventory,
  type RequestOptions,
} from 'backstage-plugin-api-readiness-common/internal';
import { apiEntity, estateEntity, type EntityDefaults } from './entities';
import { placeholdersFor } from './placeholderOwners';
import { tokenFor } from './readPlatform';
import { templateEntities } from './template';

const PROVIDER = 'api-readiness';
/** How often to send what has not changed, since a user or another replica may have changed the catalog. */
export const RESEND_EVERY = 10 * 60_000;

export interface ProviderOptions {
  auth: AuthService;
  logger: LoggerService;
  client: Pick<ApiReadinessClient, 'getInventory' | 'listInventoryApis'>;
  catalog: Pick<CatalogService, 'getEntitiesByRefs'>;
  runner: SchedulerServiceTaskRunner;
  defaults: EntityDefaults;
  templates: boolean;
  formDecorators?: boolean;
  placeholderOwners?: boolean;
}

interface Built {
  digest: string;
  entities: Entity[];
  owners: string[];
}

export class ApiReadinessEntityProvider implements EntityProvider {
  #provided: string[] = [];
  #sent?: Built & { at: number };

  constructor(private readonly options: ProviderOptions) {}

  getProviderName(): string {
    return PROVIDER;
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    await this.options.runner.run({
      id: `${PROVIDER}-entities`,
      fn: () =>
        this.#provide(connection).catch(error =>
          this.options.logger.warn(
            `Could not update the API and estate entities: ${error.message}`,
          ),
        ),
    });
  }

  async #provide(connection: EntityProviderConnection): Promise<void> {
    const { auth, client } = this.options;
    const token = await tokenFor(auth);
    // Read before the APIs, so that every source that it reports as read has its APIs in the list.
    const inventory = await client.getInventory(token);
    const same =
      this.#sent?.digest === inventory.digest ? this.#sent : undefined;
    if (same && Math.abs(Date.now() - same.at) < RESEND_EVERY) return;

    const built = same ?? (await this.#build(inventory, token));
    const { entities, owners } = built;
    const placeholders = this.options.placeholderOwners
      ? await placeholdersFor(owners, this.options.catalog, {
          credentials: await auth.getOwnServiceCredentials(),
        })
      : [];
    const deferred = [
      ...entities.map(entity => ({ entity, locationKey: PROVIDER })),
      // Without a location key, a placeholder is replaced by an entity from any other source.
      ...placeholders.map(entity => ({ entity })),
    ];
    const refs = new Set(
      deferred.map(({ entity }) => stringifyEntityRef(entity)),
    );

    // A full mutation deletes every entity that it omits, so send one only after every source has been read.
    const removed = this.#provided
      .filter(ref => !refs.has(ref))
      .map(entityRef => ({ entityRef, locationKey: PROVIDER }));
    await connection.applyMutation(
      inventory.isComplete
        ? { type: 'full', entities: deferred }
        : { type: 'delta', added: deferred, removed },
    );
    this.#provided = [...refs];
    this.#sent = { ...built, at: Date.now() };
  }

  async #build(
    { digest, estates }: Inventory,
    token: RequestOptions,
  ): Promise<Built> {
    const { client, defaults, templates, formDecorators } = this.options;
    const apis = await readAllPages(page =>
      client.listInventoryApis({ ...page, include: 'schema' }, token),
    );
    const apiEntities: Entity[] = [];
    for (const api of apis) {
      apiEntities.push(apiEntity(api, defaults));
      // Yield to the event loop: serialising hundreds of schemas at once would block other requests.
      await nextTurn();
    }
    const entities = [
      ...apiEntities,
      ...estates.map(estate => estateEntity(estate, defaults)),
      ...(templates
        ? templateEntities(apis, estates, { ...defaults, formDecorators })
        : []),
    ];
    const owners = [defaults.owner, ...apis.flatMap(api => api.owner ?? [])];
    // If the APIs changed while they were read, the next run reads them again, even if the change is undone.
    const after = await client.getInventory(token);
    return { digest: after.digest === digest ? digest : '', entities, owners };
  }
}
