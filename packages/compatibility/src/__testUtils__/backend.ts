import path from 'node:path';
import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { actionsRegistryServiceRef } from '@backstage/backend-plugin-api/alpha';
import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import { actionsRegistryServiceMock } from '@backstage/backend-test-utils/alpha';
import { catalogProcessingExtensionPoint } from '@backstage/plugin-catalog-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import { scaffolderActionsExtensionPoint } from '@backstage/plugin-scaffolder-node';
// eslint-disable-next-line @backstage/no-mixed-plugin-imports -- it stands in for a portal
import plugin from 'backstage-plugin-api-readiness-backend';
import catalogModule from 'backstage-plugin-catalog-backend-module-api-readiness';
import scaffolderModule from 'backstage-plugin-scaffolder-backend-module-api-readiness';
import { parse } from 'yaml';
import { GIT_HOST } from './gitHost';
import type { Release } from './releases';

const provide = (service, value) =>
  createServiceFactory({ service, deps: {}, factory: () => value });

/** What CHANGELOG.md tells an operator to change in the config and the permission policy. */
function applyUpgradeSteps(config, permissions: string[], admin: string) {
  config.admins = [admin];
  const instances = config.catalog?.instances ?? {};
  if (instances.tenants) config.tenants = instances.tenants;
  delete instances.tenants;
  delete instances.ownedByNamespace;
  permissions.push('api-readiness.create');
}

/** Starts the plugin and its modules on a config of the release. No task runs until it is asked for. */
export async function startBackend(
  release: Release,
  {
    inputs,
    knex,
    gitHost = GIT_HOST,
    config = 'app-config.yaml',
    edit = undefined,
  },
) {
  const { owner, permissions } = release.read('release.yaml');
  const data = parse(
    release
      .text(config)
      .replaceAll('${INPUTS}', inputs)
      .replaceAll(GIT_HOST, gitHost),
  );
  applyUpgradeSteps(data.apiReadiness, permissions, owner);
  // A worker would not see the tests' stopped clock.
  data.apiReadiness.workers = 0;
  edit?.(data.apiReadiness);

  // As a policy that was written for the release would, it denies what it has not heard of.
  let denied;
  const decide = async queries =>
    queries.map(({ permission: { name } }) => ({
      result: permissions.includes(name) && name !== denied ? 'ALLOW' : 'DENY',
    }));
  const tasks = [];
  const notifications = [];
  const providers = [];
  const scaffolderActions = [];
  const mcpActions = actionsRegistryServiceMock();

  const backend = await startTestBackend({
    extensionPoints: [
      [
        catalogProcessingExtensionPoint,
        { addEntityProvider: (...added) => providers.push(...added.flat()) },
      ],
      [
        scaffolderActionsExtensionPoint,
        { addActions: (...added) => scaffolderActions.push(...added) },
      ],
    ],
    features: [
      plugin,
      catalogModule,
      scaffolderModule,
      mockServices.rootConfig.factory({ data }),
      mockServices.rootLogger.factory({ level: 'none' }),
      ...(knex ? [mockServices.database.factory({ knex })] : []),
      provide(actionsRegistryServiceRef, mcpActions),
      provide(notificationService, {
        send: async sent => void notifications.push(sent),
      }),
      provide(coreServices.permissions, {
        authorize: decide,
        authorizeConditional: decide,
      }),
      provide(coreServices.scheduler, {
        scheduleTask: async ({ fn }) => void tasks.push(fn),
        triggerTask: async () => {},
        createScheduledTaskRunner: () => ({ run: ({ fn }) => fn() }),
      }),
      provide(
        coreServices.userInfo,
        mockServices.userInfo({ ownershipEntityRefs: [owner] }),
      ),
    ],
  });

  /** @param route - Such as `GET /apis`. */
  async function call({ route, body, without }) {
    const [method, url] = route.split(' ');
    denied = without;
    const response = await fetch(
      `http://localhost:${backend.server.port()}${path.posix.join('/api/api-readiness', url)}`,
      {
        method,
        headers: { 'content-type': 'application/json' },
        body: body && JSON.stringify(body),
      },
    );
    denied = undefined;
    const text = (await response.text()).replaceAll(gitHost, GIT_HOST);
    return { status: response.status, body: text ? JSON.parse(text) : null };
  }

  return {
    call,
    mcpActions,
    notifications,
    scaffolderActions,
    get: async url => (await call({ route: `GET ${url}` })).body,
    stop: () => backend.stop(),
    /** Runs every task twice, so that each has seen what the others wrote. */
    async sync() {
      for (const task of [...tasks, ...tasks])
        await task(new AbortController().signal);
    },
    async entities() {
      const entities = [];
      for (const provider of providers)
        await provider.connect({
          applyMutation: async mutation =>
            entities.push(...(mutation.entities ?? mutation.added)),
        });
      return entities.map(({ entity }) => entity);
    },
  };
}
