import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { scaffolderActionsExtensionPoint } from '@backstage/plugin-scaffolder-node';
import { ApiReadinessClient } from 'backstage-plugin-api-readiness-common';
import { createPreflightAction } from './actions';
import { createPublishAction } from './publishAction';

/** Adds the actions `api-readiness:preflight` and `api-readiness:publish`. @public */
export const scaffolderModuleApiReadiness = createBackendModule({
  pluginId: 'scaffolder',
  moduleId: 'api-readiness',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        discovery: coreServices.discovery,
        scaffolder: scaffolderActionsExtensionPoint,
      },
      async init({ auth, discovery, scaffolder }) {
        const services = {
          auth,
          client: new ApiReadinessClient({ discoveryApi: discovery }),
        };
        scaffolder.addActions(
          createPreflightAction(services),

          createPublishAction(services),
        );
      },
    });
  },
});
