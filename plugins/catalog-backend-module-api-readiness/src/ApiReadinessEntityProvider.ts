import type {
  AuthService,
  LoggerService,
  SchedulerServiceTaskRunner,
} from '@backstage/backend-plugin-api';
import { stringifyEntityRef } from '@backstage/catalog-model';
import type {
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import {
  API_READINESS_PLUGIN_ID,
  readAllPages,
  type ApiReadinessClient,
} from 'backstage-plugin-api-readiness-common';
import { apiEntity, estateEntity, type EntityDefaults } from './entities';
import { templateEntity } from './template';

const PROVIDER = 'api-readiness';

export interface ProviderOptions {
  auth: AuthService;
  logger: LoggerService;
  client: Pick<ApiReadinessClient, 'listApis' | 'listEstates' | 'getPlatform'>;
  runner: SchedulerServiceTaskRunner;
  defaults: EntityDefaults;
  templates: boolean;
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
    const { auth, client, defaults, templates } = this.options;
    const credentials = await auth.getPluginRequestToken({
      onBehalfOf: await auth.getOwnServiceCredentials(),
      targetPluginId: API_READINESS_PLUGIN_ID,
    });
    // Asked first: a source that had been read by then is in the list of APIs too.
    const { repositories } = await client.getPlatform(credentials);
    const estates = await readAllPages(page =>
      client.listEstates(page, credentials),
    );
    const apis = await readAllPages(page =>
      client.listApis({ ...page, include: 'schema' }, credentials),
    );

    const entities = [
      ...apis.map(api => apiEntity(api, defaults)),
      ...estates.map(estate => estateEntity(estate, defaults)),
      ...(templates
        ? apis.flatMap(api => templateEntity(api, estates, defaults) ?? [])
        : []),
    ];
    const deferred = entities.map(entity => ({
      entity,
      locationKey: PROVIDER,
    }));
    const refs = new Set(entities.map(entity => stringifyEntityRef(entity)));

    // A source that has never been read may define APIs that the catalog has from before, so those stay.
    const isWhole =
      repositories.every(
        ({ readAt, register }) => readAt && register !== 'broken',
      ) && estates.every(({ observedAt }) => observedAt);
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
