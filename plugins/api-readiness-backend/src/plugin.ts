import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import { ScmIntegrations } from '@backstage/integration';
import {
  API_READINESS_PLUGIN_ID,
  apiReadinessPermissions,
} from 'backstage-plugin-api-readiness-common';
import { readSettings } from './config';
import { openStores } from './database/openStores';
import { detailsResourceRef, detailsRules } from './permissions/rules';
import { AuthorizedReadiness } from './service/AuthorizedReadiness';
import { AuthorizedRequests } from './service/AuthorizedRequests';
import { ReadinessReader } from './service/ReadinessReader';
import { createRouter } from './service/router';
import { createRepositoryLoader } from './sync/loadRepository';
import { startSync } from './sync/startSync';
import { createTransportFactory } from './sync/transports';

/** The API Readiness backend plugin. @public */
export const apiReadinessPlugin = createBackendPlugin({
  pluginId: API_READINESS_PLUGIN_ID,
  register(env) {
    env.registerInit({
      deps: {
        auditor: coreServices.auditor,
        auth: coreServices.auth,
        config: coreServices.rootConfig,
        database: coreServices.database,
        discovery: coreServices.discovery,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
        scheduler: coreServices.scheduler,
        urlReader: coreServices.urlReader,
        userInfo: coreServices.userInfo,
      },
      async init(services) {
        const {
          auth,
          config,
          discovery,
          httpAuth,
          permissions,
          permissionsRegistry,
        } = services;
        const settings = readSettings(config);
        const stores = await openStores(services.database);
        const reader = new ReadinessReader(settings, stores);
        const transportFor = createTransportFactory({ auth, discovery });

        const { refresh } = await startSync({
          ...services,
          settings,
          stores,
          reader,
          loadRepository: createRepositoryLoader(
            services.urlReader,
            ScmIntegrations.fromConfig(config),
          ),
          transportFor,
        });

        permissionsRegistry.addResourceType({
          resourceRef: detailsResourceRef,
          permissions: apiReadinessPermissions,
          rules: Object.values(detailsRules),
        });
        const ruleset =
          permissionsRegistry.getPermissionRuleset(detailsResourceRef);
        const readiness = new AuthorizedReadiness({
          reader,
          instances: stores.instances,
          refresh,
          permissions,
          ruleset,
        });
        const requests = new AuthorizedRequests({
          ...services,
          settings,
          reader,
          transportFor,
        });
        services.httpRouter.use(
          createRouter({ httpAuth, readiness, requests }),
        );
      },
    });
  },
});
