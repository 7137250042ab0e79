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
            `The entities were left as they are: ${error.message}`,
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
      // Writing hundreds of schemas as YAML in one go would hold every page up.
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
      // Without a location key, an entity gives way to any other source.
      ...placeholders.map(entity => ({ entity })),
    ];
    const refs = new Set(
      deferred.map(({ entity }) => stringifyEntityRef(entity)),
    );

    // A source that has never been read may define APIs that the catalog has from before, so those stay.
    const isWhole = hasAllApis && estates.every(({ observedAt }) => observedAt);
    const removed = this.#provided
      .filter(ref => !refs.has(ref))
      .map(entityRef => ({ entityRef, locationKey: PROVIDER }));
    await connection.applyMutation(
      isWhole
        ? { type: 'full', entities: deferred }
        : { type: 'delta', added: deferred, removed },
    );
    this.#provided = [...refs];
  }
}
