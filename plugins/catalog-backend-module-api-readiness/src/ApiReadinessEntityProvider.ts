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
import { apiEntity, estateEntity, type EntityDefaults } from './entities';
import { placeholdersFor } from './placeholderOwners';
import { readPlatform, tokenFor, type PlatformClient } from './readPlatform';
import { templateEntities } from './template';

const PROVIDER = 'api-readiness';

export interface ProviderOptions {
  auth: AuthService;
  logger: LoggerService;
  client: PlatformClient;
  catalog: Pick<CatalogService, 'getEntitiesByRefs'>;
  runner: SchedulerServiceTaskRunner;
  defaults: EntityDefaults;
  templates: boolean;
  formDecorators?: boolean;
  placeholderOwners?: boolean;
}

export class ApiReadinessEntityProvider implements EntityProvider {
  #provided: string[] = [];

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
    const { auth, client, defaults, templates, formDecorators } = this.options;
    const { apis, estates, hasAllApis } = await readPlatform(
      client,
      await tokenFor(auth),
      'schema',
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
    const placeholders = this.options.placeholderOwners
      ? await placeholdersFor(
          [defaults.owner, ...apis.flatMap(api => api.owner ?? [])],
          this.options.catalog,
          { credentials: await auth.getOwnServiceCredentials() },
        )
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
    const isComplete =
      hasAllApis && estates.every(({ observedAt }) => observedAt);
    const removed = this.#provided
      .filter(ref => !refs.has(ref))
      .map(entityRef => ({ entityRef, locationKey: PROVIDER }));
    await connection.applyMutation(
      isComplete
        ? { type: 'full', entities: deferred }
        : { type: 'delta', added: deferred, removed },
    );
    this.#provided = [...refs];
  }
}
