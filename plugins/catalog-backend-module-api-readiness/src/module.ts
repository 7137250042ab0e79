import {
  coreServices,
  createBackendModule,
  readSchedulerServiceTaskScheduleDefinitionFromConfig,
} from '@backstage/backend-plugin-api';
import {
  KubernetesValidatorFunctions,
  parseEntityRef,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { catalogProcessingExtensionPoint } from '@backstage/plugin-catalog-node';
import { ApiReadinessClient } from 'backstage-plugin-api-readiness-common';
import { ApiReadinessEntityProvider } from './ApiReadinessEntityProvider';

const KEYS = ['namespace', 'defaultOwner', 'schedule', 'templates'];

const DEFAULT_SCHEDULE = {
  frequency: { seconds: 30 },
  timeout: { minutes: 2 },
  initialDelay: { seconds: 3 },
};

/** Provides an `API` and a `Template` for each API, and a `Resource` for each estate. @public */
export const catalogModuleApiReadiness = createBackendModule({
  pluginId: 'catalog',
  moduleId: 'api-readiness',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        catalog: catalogProcessingExtensionPoint,
        rootConfig: coreServices.rootConfig,
        discovery: coreServices.discovery,
        logger: coreServices.logger,
        scheduler: coreServices.scheduler,
      },
      async init({ auth, catalog, rootConfig, discovery, logger, scheduler }) {
        const config = rootConfig.getOptionalConfig('apiReadiness.catalog');
        const unknown = config?.keys().find(key => !KEYS.includes(key));
        if (unknown) {
          throw new Error(
            `Invalid config at 'apiReadiness.catalog.${unknown}': unknown key. The keys are ${KEYS.join(', ')}.`,
          );
        }
        const namespace =
          config?.getOptionalString('namespace') ?? 'api-readiness';
        if (!KubernetesValidatorFunctions.isValidNamespace(namespace)) {
          throw new Error(
            `Invalid config at 'apiReadiness.catalog.namespace': "${namespace}" is not a DNS label.`,
          );
        }
        const owner = parseEntityRef(
          config?.getOptionalString('defaultOwner') ?? 'platform',
          { defaultKind: 'group', defaultNamespace: 'default' },
        );
        const schedule = config?.getOptionalConfig('schedule');

        catalog.addEntityProvider(
          new ApiReadinessEntityProvider({
            auth,
            logger,
            client: new ApiReadinessClient({ discoveryApi: discovery }),
            runner: scheduler.createScheduledTaskRunner(
              schedule
                ? readSchedulerServiceTaskScheduleDefinitionFromConfig(schedule)
                : DEFAULT_SCHEDULE,
            ),
            defaults: { namespace, owner: stringifyEntityRef(owner) },
            templates: config?.getOptionalBoolean('templates') ?? true,
          }),
        );
      },
    });
  },
});
