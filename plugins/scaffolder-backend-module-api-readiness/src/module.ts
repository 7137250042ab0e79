import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { scaffolderActionsExtensionPoint } from '@backstage/plugin-scaffolder-node';
import { ApiReadinessClient } from 'backstage-plugin-api-readiness-common';
import { createPreflightAction, createRequestAction } from './actions';
import { createPublishAction } from './publishAction';

/** Adds the actions `api-readiness:preflight`, `api-readiness:publish` and `api-readiness:request`. @public */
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
          createRequestAction(services),
          createPublishAction(services),
        );
      },
    });
  },
});
