import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import {
  actionsRegistryServiceRef,
  metricsServiceRef,
} from '@backstage/backend-plugin-api/alpha';
import { ScmIntegrations } from '@backstage/integration';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import { ExtensionRegistry } from 'api-readiness-engine';
import { API_READINESS_PLUGIN_ID } from 'backstage-plugin-api-readiness-common';
import { apiReadinessExtensionPoint } from 'backstage-plugin-api-readiness-node';
import { readSettings } from './config/settings';
import { openStores } from './state/openStores';
import { HostClient } from './hosts/HostClient';
import { createRepositoryLoader } from './hosts/loadRepository';
import { Authorizer } from './permissions/Authorizer';
import { Teams } from './permissions/Teams';
import { Journal } from './pullRequests/Journal';
import { registerActions } from './routes/actions';
import { createServices } from './routes/createServices';
import { serveLive } from './routes/live/serveLive';
import { registerMetrics } from './routes/metrics';
import { ReportService } from './routes/report/ReportService';
import { Dispatcher } from './routes/rest/Dispatcher';
import { createRouter } from './routes/rest/router';
import { ROUTES } from './routes/routes';
import { ReadinessReader } from './state/ReadinessReader';
import { addBuiltInExtensions } from './sync/addBuiltInExtensions';
import { PinHistoryReader } from './sync/PinHistoryReader';
import { startSync } from './sync/startSync';
import {
  createTransportFactory,
  findKubernetesPlugin,
} from './sync/transports';

/** The API Readiness backend plugin. @public */
export const apiReadinessPlugin = createBackendPlugin({
  pluginId: API_READINESS_PLUGIN_ID,
  register(env) {
    const extensions = new ExtensionRegistry();
    env.registerExtensionPoint(apiReadinessExtensionPoint, extensions);

    env.registerInit({
      deps: {
        actionsRegistry: actionsRegistryServiceRef,
        auditor: coreServices.auditor,
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        config: coreServices.rootConfig,
        database: coreServices.database,
        discovery: coreServices.discovery,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        metrics: metricsServiceRef,
        notifications: notificationService,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
        scheduler: coreServices.scheduler,
        urlReader: coreServices.urlReader,
        userInfo: coreServices.userInfo,
      },
      async init(core) {
        const { config } = core;
        const settings = readSettings(config, extensions);
        const hosts = new HostClient(ScmIntegrations.fromConfig(config));
        addBuiltInExtensions(extensions, settings, hosts);
        const stores = await openStores(core.database);
        const reader = new ReadinessReader(settings, stores);
        const kubernetesPlugin = findKubernetesPlugin(
          core.auth,
          core.discovery,
        );
        const shared = {
          ...core,
          settings,
          stores,
          reader,
          report: new ReportService(reader, stores.totals, settings),
          journal: new Journal(stores, core.logger),
          hosts,
          loadRepository: createRepositoryLoader(core.urlReader, hosts),
          transportFor: createTransportFactory({ ...core, kubernetesPlugin }),
        };

        const { refresh } = await startSync({
          ...shared,
          kubernetesPlugin,
          pinHistories: new PinHistoryReader(
            hosts,
            stores.repositories,
            settings.redact,
          ),
          countError: registerMetrics(core.metrics, reader, shared.report),
        });
        if (settings.role === 'watch') return;

        const teams = new Teams({ ...shared, settings: settings.access });
        const dispatcher = new Dispatcher(
          createServices({ ...shared, teams, refresh }),
          {
            ...shared,
            authorizer: new Authorizer({
              ...core,
              teams,
              requests: stores.requests,
            }),
          },
        );
        core.httpRouter.use(createRouter(ROUTES, dispatcher, core.httpAuth));
        serveLive(ROUTES, dispatcher, shared);
        registerActions(core.actionsRegistry, dispatcher);
      },
    });
  },
});
