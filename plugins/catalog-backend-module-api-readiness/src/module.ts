import {
  coreServices,
  createBackendModule,
  readSchedulerServiceTaskScheduleDefinitionFromConfig,
} from '@backstage/backend-plugin-api';
import { KubernetesValidatorFunctions } from '@backstage/catalog-model';
import {
  catalogProcessingExtensionPoint,
  catalogServiceRef,
} from '@backstage/plugin-catalog-node';
import { ApiReadinessClient } from 'backstage-plugin-api-readiness-common';
import { ApiReadinessEntityProvider } from './ApiReadinessEntityProvider';
import { ownerRef, readInstanceSettings, refuseUnknownKeys } from './config';
import { InstanceEntityProvider } from './InstanceEntityProvider';

const KEYS = [
  'namespace',
  'defaultOwner',
  'placeholderOwners',
  'schedule',
  'templates',
  'formDecorators',
  'instances',
];

const DEFAULT_SCHEDULE = {
  frequency: { seconds: 30 },
  timeout: { minutes: 2 },
  initialDelay: { seconds: 3 },
};

/**
 * Provides an `API` and a `Template` for each API, and a `Resource` for each estate and, optionally,
 * each instance.
 *
 * @public
 */
export const catalogModuleApiReadiness = createBackendModule({
  pluginId: 'catalog',
  moduleId: 'api-readiness',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        processing: catalogProcessingExtensionPoint,
        rootConfig: coreServices.rootConfig,
        discovery: coreServices.discovery,
        logger: coreServices.logger,
        scheduler: coreServices.scheduler,
      },
      async init({
        auth,
        catalog,
        processing,
        rootConfig,
        discovery,
        logger,
        scheduler,
      }) {
        const config = rootConfig.getOptionalConfig('apiReadiness.catalog');
        refuseUnknownKeys(config, 'apiReadiness.catalog', KEYS);
        const namespace =
          config?.getOptionalString('namespace') ?? 'api-readiness';
        if (!KubernetesValidatorFunctions.isValidNamespace(namespace)) {
          throw new Error(
            `Invalid config at 'apiReadiness.catalog.namespace': "${namespace}" is not a DNS label.`,
          );
        }
        const owner = ownerRef(
          config?.getOptionalString('defaultOwner') ?? 'platform',
          'apiReadiness.catalog.defaultOwner',
        );
        const schedule = config?.getOptionalConfig('schedule');
        const shared = {
          auth,
          logger,
          client: new ApiReadinessClient({ discoveryApi: discovery }),
          runner: scheduler.createScheduledTaskRunner(
            schedule
              ? readSchedulerServiceTaskScheduleDefinitionFromConfig(schedule)
              : DEFAULT_SCHEDULE,
          ),
          defaults: { namespace, owner },
        };

        processing.addEntityProvider(
          new ApiReadinessEntityProvider({
            ...shared,
            catalog,
            placeholderOwners: config?.getOptionalBoolean('placeholderOwners'),
            templates: config?.getOptionalBoolean('templates') ?? true,
            formDecorators: config?.getOptionalBoolean('formDecorators'),
          }),
          new InstanceEntityProvider({
            ...shared,
            catalog,
            settings: readInstanceSettings(
              config?.getOptionalConfig('instances'),
            ),
          }),
        );
      },
    });
  },
});
