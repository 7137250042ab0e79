import path from 'node:path';
import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import {
  AuthorizeResult,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import { DEMO_PLATFORM, PROJECT_ROOT } from 'api-readiness-test-support';
import type { Knex } from 'knex';
import request from 'supertest';
import { apiReadinessPlugin } from '../plugin';

export const demoEstate = (name: string) => ({
  name,
  snapshot: path.join(PROJECT_ROOT, `examples/estates/${name}.yaml`),
});
export const DEMO = {
  repositories: [{ path: DEMO_PLATFORM }],
  estates: ['prod-eu', 'prod-us', 'staging'].map(demoEstate),
};

/** Makes every user a member of the groups that are in this list when it is asked. */
export const memberOf = (ownershipEntityRefs: string[]) =>
  createServiceFactory({
    service: coreServices.userInfo,
    deps: {},
    factory: () => mockServices.userInfo({ ownershipEntityRefs }),
  });

interface Options {
  config?: object;
  knex?: Knex;
  features?: Parameters<typeof startTestBackend>[0]['features'];
}

/** Starts the plugin, with the default user as its admin. `policy` holds the decision for each permission; one that is not in it is allowed. */
export async function startPlugin(
  apiReadiness: object,
  { config, knex, features = [] }: Options = {},
) {
  const policy: Record<string, PolicyDecision> = {};
  const callers: unknown[] = [];
  const decide = async (queries, { credentials }) => {
    callers.push(credentials.principal);
    return queries.map(
      ({ permission }) =>
        policy[permission.name] ?? { result: AuthorizeResult.ALLOW },
    );
  };
  const tasks = new Map<string, (signal: AbortSignal) => Promise<void>>();
  const descriptors: { id: string; scope: string }[] = [];
  const scheduler = {
    scheduleTask: async ({ id, fn, scope = 'global' }) => {
      tasks.set(id, fn);
      descriptors.push({ id, scope });
    },
    triggerTask: jest.fn(async () => {}),
    cancelTask: jest.fn(async () => {}),
    getScheduledTasks: async () => descriptors,
  };

  const backend = await startTestBackend({
    features: [
      apiReadinessPlugin,
      mockServices.rootConfig.factory({
        data: JSON.parse(
          JSON.stringify({
            apiReadiness: {
              admins: ['user:default/mock'],
              workers: 0,
              ...apiReadiness,
            },
            ...config,
          }),
        ),
      }),
      createServiceFactory({
        service: coreServices.permissions,
        deps: {},
        factory: () => ({ authorize: decide, authorizeConditional: decide }),
      }),
      createServiceFactory({
        service: coreServices.scheduler,
        deps: {},
        factory: () => scheduler,
      }),
      ...(knex ? [mockServices.database.factory({ knex })] : []),
      ...features,
    ],
  });
  const call = (method: 'get' | 'post', url: string) =>
    request(backend.server)[method](`/api/api-readiness${url}`);
  return {
    backend,
    policy,
    callers,
    scheduler,
    call,
    get: async (url: string) => (await call('get', url).expect(200)).body,
    run: (id: string) => tasks.get(id)?.(new AbortController().signal),
    /** Runs every scheduled task once, as the scheduler would. */
    async sync() {
      for (const task of tasks.values())
        await task(new AbortController().signal);
    },
  };
}
