import {
  coreServices,
  createBackendModule,
  readSchedulerServiceTaskScheduleDefinitionFromConfig,
} from '@backstage/backend-plugin-api';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { searchIndexRegistryExtensionPoint } from '@backstage/plugin-search-backend-node/alpha';
import { ApiReadinessClient } from 'backstage-plugin-api-readiness-common';
import { createCollatorFactory } from './collator';

const DEFAULT_SCHEDULE = {
  frequency: { minutes: 10 },
  timeout: { minutes: 10 },
  // After the first read of the repositories, in most portals.
  initialDelay: { minutes: 1 },
};

/**
 * Indexes the APIs that are offered to developers, and the decisions about them.
 *
 * @public
 */
export const searchModuleApiReadiness = createBackendModule({
  pluginId: 'search',
  moduleId: 'api-readiness',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        config: coreServices.rootConfig,
        discovery: coreServices.discovery,
        registry: searchIndexRegistryExtensionPoint,
        scheduler: coreServices.scheduler,
      },
      async init({ auth, catalog, config, discovery, registry, scheduler }) {
        const schedule = config.getOptionalConfig(
          'search.collators.apiReadiness.schedule',
        );
        registry.addCollator({
          schedule: scheduler.createScheduledTaskRunner(
            schedule
              ? readSchedulerServiceTaskScheduleDefinitionFromConfig(schedule)
              : DEFAULT_SCHEDULE,
          ),
          factory: createCollatorFactory({
            auth,
            catalog,
            client: new ApiReadinessClient({ discoveryApi: discovery }),
          }),
        });
      },
    });
  },
});
