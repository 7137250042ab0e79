// Who may see and do what, through every route and MCP action, with Backstage's own permission backend.
import fs from 'node:fs';
import { permissionsServiceFactory } from '@backstage/backend-defaults/permissions';
import {
  coreServices,
  createBackendModule,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { actionsRegistryServiceRef } from '@backstage/backend-plugin-api/alpha';
import {
  mockCredentials,
  mockServices,
  startTestBackend,
} from '@backstage/backend-test-utils';
import { actionsRegistryServiceMock } from '@backstage/backend-test-utils/alpha';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import permissionPlugin from '@backstage/plugin-permission-backend';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import {
  connection,
  CONNECTION_API,
  demoFiles,
  erroring,
  eventually,
  GitHost,
  grafanaEstate,
  listOf,
  object,
  PROJECT_ROOT,
  suiteScratch,
} from 'api-readiness-test-support';
import plugin from 'backstage-plugin-api-readiness-backend';
import samplePolicyModule from './policy';
import { samplePolicy } from './samplePolicy';

jest.setTimeout(180_000);

const GROUPS = {
  stranger: [],
  neighbour: ['team-a'],
  tenant: ['team-b'],
  owner: ['observability'],
  admin: ['platform'],
  contractor: ['team-b', 'contractors'],
  responder: ['on-call'],
  accountant: ['finance'],
};
const ROLES = ['stranger', 'neighbour', 'tenant', 'owner', 'admin'];
const INSIDERS = ['tenant', 'owner', 'admin'];
const ERROR =
  'cannot get referenced ProviderConfig: ProviderConfig.grafana.m.crossplane.io "quux-771" not found';
const DENIAL =
  'secrets is forbidden: User "system:serviceaccount:a:b" cannot list resource "secrets" in API group "" in the namespace "a"';
const scratch = suiteScratch();
const [{ apiVersion, kind, spec }] = connection('any/one');
const manifest = (namespace, name) => ({
  apiVersion,
  kind,
  metadata: { name, namespace },
  spec,
});
const provide = (service, value) =>
  createServiceFactory({ service, deps: {}, factory: () => value });

const allowAll = createBackendModule({
  pluginId: 'permission',
  moduleId: 'allow-all',
  register: env =>
    env.registerInit({
      deps: { policy: policyExtensionPoint },
      init: async ({ policy }) =>
        policy.setPolicy({ handle: async () => ({ result: 'ALLOW' }) }),
    }),
});

async function start(policy, settings = {}) {
  const host = await GitHost.start();
  host.repository.commit('Add', {
    ...Object.fromEntries(
      Object.entries(demoFiles()).map(([file, text]) => [
        `platform/${file}`,
        text,
      ]),
    ),
    'requests/team-b/payroll.json': JSON.stringify(
      manifest('team-b', 'payroll'),
    ),
    'requests/sandbox/ledger.json': JSON.stringify(
      manifest('sandbox', 'ledger'),
    ),
    'requests/sandbox/kustomization.yaml': 'resources: [ledger.json]\n',
  });
  const namespace = (name, owner) => {
    const made = object('v1', 'Namespace', name);
    made.metadata.annotations = { 'backstage.io/owner': owner };
    return made;
  };
  const snapshot = scratch.file(
    'lab.json',
    listOf([
      ...grafanaEstate(),
      ...connection('team-a/fine'),
      ...['payroll', 'payroll-eu', 'payroll-us'].flatMap(name =>
        connection(`team-b/${name}`, { child: erroring(ERROR) }),
      ),
      ...connection('sandbox/ledger'),
      namespace('team-a', 'Finance'),
      namespace('books', 'team-a'),
    ]),
  );
  const url = `http://${host.host}/acme/gitops`;
  const data = {
    permission: { enabled: policy !== undefined },
    integrations: { github: [host.integration('github')] },
    apiReadiness: {
      admins: ['platform'],
      workers: 0,
      tenants: [{ owner: 'finance', namespaces: ['books'] }],
      repositories: [{ url: `${url}/tree/main/platform` }],
      estates: [
        ...['prod', 'staging'].map(name => ({
          name,
          snapshot,
          requests: { url, path: 'requests' },
        })),
        { name: 'lost', snapshot: '/no/such/file' },
      ],
      ...settings,
    },
    backend: { reading: { allow: [{ host: host.host }] } },
  };
  const tasks = [];
  const actions = actionsRegistryServiceMock();
  const backend = await startTestBackend({
    features: [
      plugin,
      ...(policy ? [permissionPlugin, policy] : []),
      permissionsServiceFactory,
      mockServices.rootConfig.factory({ data }),
      mockServices.rootLogger.factory({ level: 'none' }),
      catalogServiceMock.factory({
        entities: ['team-a', 'team-b'].map(name => ({
          apiVersion: 'v1',
          kind: 'Group',
          metadata: { name },
        })),
      }),
      provide(actionsRegistryServiceRef, actions),
      // A real token names the plugin that acts for the user, which the permission backend insists on.
      createServiceFactory({
        service: coreServices.auth,
        deps: { plugin: coreServices.pluginMetadata },
        factory({ plugin: metadata }) {
          const auth = mockServices.auth({ pluginId: metadata.getId() });
          const asService = auth.getPluginRequestToken.bind(auth);
          auth.getPluginRequestToken = async options => {
            const { userEntityRef } = options.onBehalfOf.principal;
            return userEntityRef
              ? {
                  token: mockCredentials.user.token(userEntityRef, {
                    actor: { subject: 'plugin:api-readiness' },
                  }),
                }
              : asService(options);
          };
          return auth;
        },
      }),
      provide(coreServices.scheduler, {
        scheduleTask: async ({ fn }) => void tasks.push(fn),
        triggerTask: async () => {},
      }),
      provide(coreServices.userInfo, {
        getUserInfo: async ({ principal: { userEntityRef } }) => ({
          userEntityRef,
          ownershipEntityRefs: [
            userEntityRef,
            ...GROUPS[userEntityRef.split('/')[1]].map(
              name => `group:default/${name}`,
            ),
          ],
        }),
      }),
    ],
  });
  async function sync() {
    for (const task of [...tasks, ...tasks])
      await task(new AbortController().signal);
  }
  await sync();
  async function call(role, route, body?) {
    const [method, path] = route.split(' ');
    const response = await fetch(
      `http://localhost:${backend.server.port()}/api/api-readiness${path}`,
      {
        method,
        headers: {
          'content-type': 'application/json',
          authorization:
            role === 'service'
              ? mockCredentials.service.header()
              : mockCredentials.user.header(`user:default/${role}`),
        },
        body: body && JSON.stringify(body),
      },
    );
    const text = await response.text();
    return { status: response.status, text, body: text && JSON.parse(text) };
  }
  return {
    call,
    sync,
    host,
    actions,
    stop: () => backend.stop().then(() => host.stop()),
  };
}

const where = { api: CONNECTION_API, estate: 'prod' };
const create = (namespace, name = 'new', estate = 'prod') => ({
  ...where,
  estate,
  operation: 'create',
  request: manifest(namespace, name),
});

describe.each([
  ['permissions off', undefined],
  ['a policy that allows all', allowAll],
  ['the sample policy', samplePolicyModule],
])('with %s', (_, policy) => {
  let portal;
  beforeAll(async () => {
    portal = await start(policy);
  });
  afterAll(() => portal.stop());

  /** The roles for which the answer passes the test. */
  async function those(route, body, test) {
    const found = [];
    for (const role of ROLES)
      if (test(await portal.call(role, route, body))) found.push(role);
    return found;
  }

  it('keeps every route to those who may use it, and every name and error to those who may see it', async () => {
    const get = async path => (await portal.call('admin', `GET ${path}`)).body;
    const [failure] = (await get('/evidence?estate=prod')).items;
    const [item] = (await get('/reviews?scope=all&type=narrowing')).items;
    const { operation: __, ...submission } = create('team-b');
    const action = {
      type: 'record-defect',
      from: { failure: failure.id },
      defect: {
        id: 'd',
        apis: [CONNECTION_API],
        title: ERROR,
        effect: 'notice',
      },
    };
    const { revision } = (
      await portal.call('owner', 'POST /owner-actions/preview', { action })
    ).body;
    const deletion = {
      ...where,
      operation: 'delete',
      namespace: 'team-b',
      name: 'payroll',
    };
    const api = `/apis/${CONNECTION_API}`;
    // By operation: its call, who is served, and who is shown the tenant's names or errors.
    const table = {
      sendOwnerAction: [
        'POST /owner-actions',
        { action, revision },
        ['owner'],
        ['owner'],
      ],
      previewOwnerAction: [
        'POST /owner-actions/preview',
        { action },
        ['owner'],
        ['owner'],
      ],
      getOwnerActions: ['GET /owner-actions', undefined, ROLES, ['owner']],
      draftDefect: [
        `GET /owner-actions/draft?failure=${failure.id}`,
        undefined,
        INSIDERS,
        INSIDERS,
      ],
      getOverview: ['GET /overview', undefined, ROLES, INSIDERS],
      listApis: ['GET /apis', undefined, ROLES, INSIDERS],
      getApi: [`GET ${api}`, undefined, ROLES, INSIDERS],
      listEstates: ['GET /estates', undefined, ROLES, []],
      getEstate: ['GET /estates/prod', undefined, ROLES, []],
      listIncidents: ['GET /incidents', undefined, ROLES, INSIDERS],
      listRecords: ['GET /records', undefined, ROLES, []],
      listInstances: ['GET /instances', undefined, ROLES, INSIDERS],
      listInstanceRefs: ['GET /instance-refs', undefined, ROLES, INSIDERS],
      getPlatform: ['GET /platform', undefined, ROLES, []],
      getInventory: ['GET /inventory', undefined, ROLES, []],
      listInventoryApis: ['GET /inventory/apis', undefined, ROLES, []],
      getForm: [`GET ${api}/form?estate=prod`, undefined, ROLES, []],
      getFormAids: [`GET ${api}/form/aids?estate=prod`, undefined, ROLES, []],
      getReference: [`GET ${api}/reference`, undefined, ROLES, []],
      getWatches: [`GET ${api}/watches`, undefined, ROLES, []],
      setWatch: [
        `POST ${api}/watches`,
        { estate: 'prod', watching: false },
        ROLES,
        [],
      ],
      getOverride: [`GET ${api}/override`, undefined, ROLES, []],
      checkText: ['POST /preflight/text', { text: 'a' }, ROLES, []],
      preflight: ['POST /preflight', submission, ROLES, []],

      getRequestSource: [
        `GET /requests/source?${new URLSearchParams({ ...where, namespace: 'team-b', name: 'payroll' })}`,
        undefined,
        INSIDERS,
        INSIDERS,
      ],
      previewRequest: ['POST /requests/preview', deletion, INSIDERS, INSIDERS],
      publishRequest: ['POST /requests/publish', deletion, INSIDERS, INSIDERS],
      listRequests: ['GET /requests', undefined, ROLES, INSIDERS],
      getInbox: ['GET /inbox?scope=all', undefined, ROLES, INSIDERS],
      lookAtInbox: ['POST /inbox/looks', {}, ROLES, []],
      setWeeklyInbox: ['POST /inbox/weekly', { weekly: false }, ROLES, []],
      listReviews: ['GET /reviews?scope=all', undefined, ROLES, []],
      addReview: [
        'POST /reviews',
        {
          subject: item.id,
          contentHash: item.contentHash,
          outcome: 'endorsed',
        },
        ['owner', 'admin'],
        [],
      ],
      listEvidence: ['GET /evidence', undefined, ROLES, INSIDERS],
      exportEvidence: [
        `GET /evidence/${failure.id}/export`,
        undefined,
        INSIDERS,
        INSIDERS,
      ],
      pinEvidence: [
        `POST /evidence/${failure.id}/pin`,
        { pinned: true },
        ['owner', 'admin'],
        ['owner', 'admin'],
      ],
      listHistory: ['GET /history', undefined, ROLES, []],
      listLanes: ['GET /timeline', undefined, ROLES, []],
      getReport: [`GET /report?api=${failure.api}`, undefined, ROLES, []],
      explain: [
        'POST /explain',
        { message: DENIAL, estate: 'prod' },
        ROLES,
        [],
      ],
      refresh: ['POST /refresh', undefined, ROLES, []],
      getOpenApi: ['GET /openapi.json', undefined, ROLES, []],
    };
    const { paths } = await get('/openapi.json');
    expect(Object.keys(table).sort()).toEqual(
      Object.values(paths)
        .flatMap(Object.values)
        .map(({ operationId }) => operationId)
        .sort(),
    );

    const found = {};
    for (const [id, [route, body]] of Object.entries(table)) {
      const seen = { served: [], shown: [] };
      for (const role of ROLES) {
        const {
          status,
          text,
          body: answer,
        } = await portal.call(role, route, body);
        // A refusal that does not say whom to ask counts as a wrong answer.
        if (status < 300) seen.served.push(role);
        else if (status !== 403 || !/Ask .*observability/.test(text))
          seen.served.push(`${role}: ${text}`);
        // A refusal repeats the URL that was asked for.
        if (/payroll|quux-771/.test(answer.error?.message ?? text))
          seen.shown.push(role);
      }
      found[id] = `${seen.served}; ${seen.shown}`;
    }
    expect(found).toEqual(
      Object.fromEntries(
        Object.entries(table).map(([id, [, , served, shown]]) => [
          id,
          `${served}; ${shown}`,
        ]),
      ),
    );
    // The three who may delete it were given one pull request.
    expect(portal.host.changes.map(({ title }) => title.split(' ')[0])).toEqual(
      ['Record', 'Delete'],
    );
  });

  it('holds every MCP action to the same rule', async () => {
    const table = {
      'get-readiness': [{ api: kind }, /payroll/, INSIDERS],
      'preflight-manifest': [
        {
          estate: 'prod',
          manifest: JSON.stringify(manifest('team-b', 'payroll')),
        },
        /"allowed":true|"exists"/,
        INSIDERS,
      ],
      'preview-delete': [
        { api: kind, estate: 'prod', namespace: 'team-b', name: 'payroll' },
        /"fate"/,
        INSIDERS,
      ],
      'get-instance': [
        { api: kind, estate: 'prod', namespace: 'team-b', name: 'payroll' },
        /"nodes"/,
        INSIDERS,
      ],
      'get-report': [{ api: kind }, /team-b/, INSIDERS],
      'get-inbox': [{ scope: 'all' }, /payroll|quux/, INSIDERS],
      'list-my-requests': [{}, /payroll/, INSIDERS],
      explain: [
        { message: DENIAL, estate: 'prod' },
        /needs access to all of its namespaces/,
        ['stranger', 'neighbour', 'tenant'],
      ],
      // Nobody finds an API by a tenant's name.
      'search-apis': [{ query: 'payroll' }, /"kind"/, []],
      'get-reference': [{ api: kind }, /payroll|quux/, []],
      'list-open-criteria': [{}, /payroll|quux/, []],
    };
    expect(
      (await portal.actions.list()).actions.map(({ name }) => name).sort(),
    ).toEqual(Object.keys(table).sort());
    for (const [name, [input, pattern, expected]] of Object.entries(table)) {
      const roles = [];
      for (const role of ROLES) {
        const { output } = await portal.actions
          .invoke({
            id: `test:${name}`,
            input,
            credentials: mockCredentials.user(`user:default/${role}`),
          })
          .catch(error => {
            // Another team's instance is not said to exist.
            const refusals = [
              'NotAllowedError',
              ...(name === 'get-instance' ? ['NotFoundError'] : []),
            ];
            if (!refusals.includes(error.name)) throw error;
            return { output: {} };
          });
        if (pattern.test(JSON.stringify(output))) roles.push(role);
      }
      expect([name, roles]).toEqual([name, expected]);
    }
  });

  it("shows an estate's own error to owners and admins", async () => {
    expect(
      await those('GET /estates/lost', undefined, ({ text }) =>
        text.includes('/no/such/file'),
      ),
    ).toEqual(['owner', 'admin']);
  });

  it.each([
    ['the group of its name', 'team-b', INSIDERS],
    ['its annotation, before that group', 'team-a', ['owner', 'admin']],
    ['the config, before its annotation', 'books', ['owner', 'admin']],
    ['nobody', 'sandbox', ROLES],
    ['Kubernetes', 'kube-public', ['owner', 'admin']],
    ['a controller', 'crossplane-system', ['owner', 'admin']],
  ])(
    'decides a create in a namespace that belongs to %s',
    async (__, namespace, roles) => {
      const { operation: ___, ...submission } = create(namespace);
      expect(
        await those('POST /preflight', submission, ({ body }) => body.allowed),
      ).toEqual(roles);
      expect(
        await those(
          'POST /requests/preview',
          create(namespace),
          ({ status }) => status === 200,
        ),
      ).toEqual(roles);
    },
  );

  it('gives a namespace to the team that is named for it, and tells the catalog the same', async () => {
    for (const namespace of ['team-a', 'books'])
      expect(
        (
          await portal.call(
            'accountant',
            'POST /requests/preview',
            create(namespace),
          )
        ).status,
      ).toBe(200);
    expect(
      (await portal.call('accountant', 'GET /instances?estate=prod')).body
        .items,
    ).toMatchObject([{ name: 'fine' }]);
    const { items } = (
      await portal.call('service', 'GET /instance-refs?estate=prod')
    ).body;
    expect(
      Object.fromEntries(items.map(({ namespace, team }) => [namespace, team])),
    ).toEqual({
      'team-a': 'group:default/finance',
      'team-b': 'group:default/team-b',
      sandbox: undefined,
    });
  });

  it('does not tell a stranger what an open namespace holds, or let them replace it', async () => {
    const preview = async name =>
      (
        await portal.call(
          'stranger',
          'POST /requests/preview',
          create('sandbox', name),
        )
      ).text.replaceAll(name, 'NAME');
    expect(await preview('ledger')).toBe(await preview('unused'));
    expect(await preview('unused')).not.toContain('ledger');

    const { body } = await portal.call(
      'stranger',
      'POST /requests/publish',
      create('sandbox', 'ledger'),
    );
    expect([body.pullRequest, body.failure.message]).toEqual([
      undefined,
      expect.stringMatching(/^This name cannot be used/),
    ]);
  });

  it('lets the requester, and no second sender, change what they requested in an open namespace', async () => {
    for (const role of ['stranger', 'neighbour'])
      expect(
        (
          await portal.call(
            role,
            'POST /requests/publish',
            create('sandbox', 'mine'),
          )
        ).text,
      ).not.toContain('ledger');
    portal.host.merge();
    const source = name =>
      `GET /requests/source?${new URLSearchParams({ ...where, namespace: 'sandbox', name })}`;
    const isServed = ({ status }) => status === 200;
    await eventually(async () => {
      await portal.sync();
      expect((await portal.call('stranger', source('mine'))).status).toBe(200);
    });
    expect(await those(source('mine'), undefined, isServed)).toEqual([
      'stranger',
      'owner',
      'admin',
    ]);
    expect(await those(source('ledger'), undefined, isServed)).toEqual([
      'owner',
      'admin',
    ]);
  });
});

it('takes a conditional decision as meant, whether it narrows or widens', async () => {
  const { call, stop } = await start(samplePolicyModule);
  const status = async (...proposal) =>
    (await call('contractor', 'POST /requests/preview', create(...proposal)))
      .status;
  expect([
    await status('team-b', 'a', 'staging'),
    await status('team-b', 'a', 'prod'),
    await status('books', 'a', 'staging'),
  ]).toEqual([200, 403, 403]);
  const { items } = (await call('responder', 'GET /instances?namespace=team-b'))
    .body;
  expect(items.map(({ estate }) => estate)).toEqual(Array(3).fill('staging'));
  await stop();
});

it('hands every decision to the policy when told to', async () => {
  const { call, stop } = await start(allowAll, { policyOnly: true });
  expect((await call('stranger', 'GET /instances')).text).toContain('quux-771');
  expect(
    (await call('stranger', 'POST /requests/preview', create('team-b'))).status,
  ).toBe(200);
  await stop();
});

it('limits instance entities and tasks in the sample policy, which the docs show as it is', () => {
  const read = {
    name: 'catalog.entity.read',
    type: 'resource',
    resourceType: 'catalog-entity',
  };
  expect(samplePolicy(read, ['group:default/platform'])).toEqual({
    result: 'ALLOW',
  });
  expect(samplePolicy(read, ['group:default/a']).conditions).toMatchObject({
    anyOf: [
      { not: { rule: 'HAS_SPEC', params: { value: 'instance' } } },
      { rule: 'IS_ENTITY_OWNER', params: { claims: ['group:default/a'] } },
    ],
  });
  const task = {
    name: 'scaffolder.task.read',
    type: 'resource',
    resourceType: 'scaffolder-task',
  };
  expect(samplePolicy(task, ['user:default/a']).conditions).toMatchObject({
    rule: 'IS_TASK_OWNER',
    params: { createdBy: ['user:default/a'] },
  });
  const text = file => fs.readFileSync(`${PROJECT_ROOT}/${file}`, 'utf8');
  expect(text('docs/permissions.md')).toContain(
    text('packages/backend/src/samplePolicy.ts'),
  );
});
