import { mockCredentials } from '@backstage/backend-test-utils';
import {
  connection,
  CONNECTION_API,
  DATABASE_API,
  GitHost,
  REFUSAL,
} from 'api-readiness-test-support';
import * as common from 'backstage-plugin-api-readiness-common/internal';
import { DEMO, memberOf, startPlugin } from '../__testUtils__/backend';
import { describeOnEachDatabase } from '../__testUtils__/databases';
import {
  apiReadinessConditions as when,
  createApiReadinessConditionalDecision,
} from '../permissions/rules';
import { PATH_PARAMETER } from './rest/route';
import { ROUTES } from './routes';

const DETAILS = 'api-readiness.details.read';
const DENY = { result: 'DENY' };
const only = conditions =>
  createApiReadinessConditionalDecision(
    common.apiReadinessDetailsReadPermission,
    conditions,
  );

describeOnEachDatabase('the REST API', open => {
  let plugin;
  let host: GitHost;
  beforeAll(async () => {
    host = await GitHost.start();
    const [object] = connection('team/kept');
    host.repository.commit('Add', { 'team/kept.json': JSON.stringify(object) });
  });
  afterAll(() => host.stop());
  beforeEach(async () => {
    plugin = await startPlugin(
      {
        ...DEMO,
        estates: [
          ...DEMO.estates.map(estate => ({
            ...estate,
            requests: { url: `http://${host.host}/acme/gitops` },
          })),
          { name: 'lost', snapshot: '/no/such/file' },
        ],
      },
      {
        knex: await open(),
        features: [memberOf(['group:default/observability'])],
        config: { integrations: { github: [host.integration('github')] } },
      },
    );
    await plugin.sync();
  });
  afterEach(() => plugin.backend.stop());

  /** For each route, a function that makes a valid call of it. */
  async function validCalls() {
    const [failure] = (await plugin.get('/evidence')).items;
    const [item] = (await plugin.get('/reviews?scope=all')).items;
    const [{ apiVersion, kind, spec }] = connection('team/c');
    const submission = {
      estate: 'staging',
      request: {
        apiVersion,
        kind,
        metadata: { name: 'c', namespace: 'team' },
        spec,
      },
    };
    const proposal = {
      ...submission,
      operation: 'create',
      api: CONNECTION_API,
    };
    const action = { type: 'mark-unusable', api: CONNECTION_API, reason: 'No' };
    const inputs = {
      draftDefect: { query: { failure: failure.id } },
      previewOwnerAction: { body: { action } },
      sendOwnerAction: { body: { action, revision: '' } },
      getApi: { id: CONNECTION_API },
      getEstate: { name: 'prod-eu' },
      getForm: { id: CONNECTION_API, query: { estate: 'staging' } },
      getFormAids: { id: CONNECTION_API, query: { estate: 'staging' } },
      getReference: { id: CONNECTION_API },
      getWatches: { id: CONNECTION_API },
      setWatch: {
        id: CONNECTION_API,
        body: { estate: 'staging', watching: false },
      },
      getOverride: { id: CONNECTION_API },
      preflight: { body: submission },
      checkText: { body: { text: 'orders' } },

      getRequestSource: {
        query: {
          api: CONNECTION_API,
          estate: 'staging',
          namespace: 'team',
          name: 'kept',
        },
      },
      previewRequest: { body: proposal },
      publishRequest: { body: { ...proposal, idempotencyKey: 'task' } },
      lookAtInbox: { body: {} },
      setWeeklyInbox: { body: { weekly: false } },
      listReviews: { query: { scope: 'all' } },
      addReview: {
        body: {
          subject: item.id,
          contentHash: item.contentHash,
          outcome: common.reviewInputSchema.shape.outcome.options[0],
        },
      },
      exportEvidence: { id: failure.id },
      pinEvidence: { id: failure.id, body: { pinned: true } },
      explain: { body: { message: REFUSAL } },
    };
    return ROUTES.map(route => {
      const { query = {}, body, ...params } = inputs[route.id] ?? {};
      const url = route.path.replace(PATH_PARAMETER, (_, name) => params[name]);
      return {
        ...route,
        call: () => plugin.call(route.method, url).query(query).send(body),
      };
    });
  }

  it('lists the names of instances, and finds one by its name', async () => {
    const { items } = await plugin.get('/instances');
    const refs = await common.readAllPages(({ cursor }) =>
      plugin.get(`/instance-refs?limit=3${cursor ? `&cursor=${cursor}` : ''}`),
    );
    const sorted = list => list.map(common.stringifyInstanceRef).sort();
    expect(sorted(refs)).toEqual(sorted(items));

    const [{ name }] = items;
    expect(sorted((await plugin.get(`/instances?name=${name}`)).items)).toEqual(
      sorted(items.filter(item => item.name === name)),
    );
    expect((await plugin.get('/instances?name=%25')).total).toBe(0);

    plugin.policy[DETAILS] = only(when.inNamespace({ namespaces: ['search'] }));
    expect(sorted((await plugin.get('/instance-refs')).items)).toEqual(
      sorted(items.filter(item => item.namespace === 'search')),
    );
  });

  it('serves every route, in the documented shape', async () => {
    const { paths } = await plugin.get('/openapi.json');
    for (const {
      id,
      method,
      path,
      status = 200,
      result,
      call,
    } of await validCalls()) {
      const response = await call();
      expect([paths[path][method].operationId, response.status]).toEqual([
        id,
        status,
      ]);
      if (!result) continue;
      const items = result.pageOf ? response.body.items : [response.body];
      expect(items.length).toBeGreaterThan(0);
      expect(items.map(item => (result.pageOf ?? result).parse(item))).toEqual(
        items,
      );
    }
    expect(plugin.scheduler.triggerTask).toHaveBeenCalledTimes(2);
  });

  it("guards every route with its documented permission, checked with the caller's credentials", async () => {
    const calls = await validCalls();
    for (const { id, call } of calls) {
      const { status } = await call().set(
        'authorization',
        mockCredentials.none.header(),
      );
      expect([id, status]).toEqual([id, 401]);
    }
    for (const { id, needs, call } of calls)
      for (const { name } of needs) {
        plugin.callers.length = 0;
        plugin.policy[name] = DENY;
        const { status } = await call();
        delete plugin.policy[name];
        const askedAs = new Set(
          plugin.callers.map(principal => principal.userEntityRef),
        );
        expect([id, status, [...askedAs]]).toEqual([
          id,
          403,
          ['user:default/mock'],
        ]);
      }
    // docs/permissions.md lists these.
    expect(
      ROUTES.filter(route => route.needs.length === 0).map(route => route.path),
    ).toEqual(['/openapi.json']);
  });

  it('pages, filters, and leaves large fields out until they are asked for', async () => {
    const all = path =>
      common.readAllPages(({ cursor }) =>
        plugin.get(`${path}?limit=2${cursor ? `&cursor=${cursor}` : ''}`),
      );
    for (const path of [
      '/apis',
      '/estates',
      '/records',
      '/instances',
      '/evidence',
      '/history',
    ])
      expect(await all(path)).toEqual((await plugin.get(path)).items);

    const failing = await plugin.get(
      `/instances?api=${DATABASE_API}&estate=prod-us&state=failing&namespace=billing`,
    );
    expect(failing.items.map(item => item.name)).toEqual(['ledger']);
    const [record] = (await plugin.get(`/records?api=${CONNECTION_API}`)).items;
    expect([
      record.id,
      record.body,
      (await plugin.get(`/apis/${CONNECTION_API}`)).schema,
    ]).toEqual(['PLAT-31', undefined, undefined]);
    expect(
      (await plugin.get(`/records?key=${encodeURIComponent(record.key)}`))
        .items[0].body,
    ).toContain('## Description');
    expect(
      (await plugin.get(`/apis/${CONNECTION_API}?include=schema`)).schema.type,
    ).toBe('object');
  });

  it('refuses bad requests, and treats a filter as text', async () => {
    for (const url of [
      '/apis?limit=0',
      '/apis?cursor=x',
      '/instances?state=sad',
      '/instances?namespace=%00',
      '/instances?api=a&api=b',
    ])
      await plugin.call('get', url).expect(400);
    for (const url of ['/apis/none', '/estates/constructor'])
      await plugin.call('get', url).expect(404);
    expect(
      (await plugin.get("/instances?namespace=' OR 1=1 --")).items,
    ).toEqual([]);
  });

  it('withholds tenants and error texts without details.read, and says so', async () => {
    const everything = async () =>
      JSON.stringify(
        await Promise.all(
          ['/apis', '/estates', '/platform', '/incidents', '/overview'].map(
            plugin.get,
          ),
        ),
      );
    const secrets = [
      REFUSAL,
      'checkout',
      'ledger',
      'regulated',
      '/no/such/file',
    ];
    const shown = await everything();
    plugin.policy[DETAILS] = DENY;
    const withheld = await everything();
    expect(
      secrets.map(text => [shown.includes(text), withheld.includes(text)]),
    ).toEqual(secrets.map(() => [true, false]));
    expect(
      (await plugin.get(`/apis/${CONNECTION_API}`)).estates['prod-eu']
        .findings[1],
    ).toMatchObject({ code: 'defect-observed', detailsWithheld: true });
    expect((await plugin.get('/estates/lost')).error.detailWithheld).toBe(true);
  });

  it("shows an incident to all, and of its instances only the caller's own", async () => {
    plugin.policy[DETAILS] = only(when.inNamespace({ namespaces: ['risk'] }));
    expect((await plugin.get('/incidents')).items).toMatchObject([
      {
        estate: 'prod-us',
        instances: 3,
        next: expect.stringContaining('regulated'),
        details: [{ namespace: 'risk', instances: ['alerts'] }],
        detailsWithheld: true,
      },
    ]);
  });

  it.each([
    ['a namespace', when.inNamespace({ namespaces: ['search'] }), ['index']],
    ['an estate', when.inEstate({ estates: ['prod-eu'] }), ['dashboards']],
    [
      'an owner',
      when.isApiOwner({ claims: ['Group:default/data-services'] }),
      ['ledger', 'index'],
    ],
    [
      'all but an owner',
      { not: when.isApiOwner({ claims: ['group:default/data-services'] }) },
      ['alerts', 'audits', 'dashboards', 'main'],
    ],
    [
      'either of two',
      {
        anyOf: [
          when.inEstate({ estates: ['prod-eu'] }),
          when.inNamespace({ namespaces: ['billing'] }),
        ],
      },
      ['dashboards', 'ledger'],
    ],
    ['nobody', when.isApiOwner({ claims: [] }), []],
  ])(
    'shows the same instances in the list and in findings, for %s',
    async (_, conditions, names) => {
      plugin.policy[DETAILS] = only(conditions);
      const page = await plugin.get('/instances?state=failing');
      const findings = (await plugin.get('/apis')).items.flatMap(api =>
        Object.values(api.estates).flatMap(estate => estate.findings),
      );
      const named = findings
        .filter(({ message }) => message.includes('failing'))
        .filter(({ code }) => code === 'instances-failing')
        .flatMap(({ details = [] }) =>
          details.flatMap(detail => detail.instances),
        );
      expect([
        page.items.map(item => item.name).sort(),
        named.sort(),
        page.restricted,
      ]).toEqual([names.toSorted(), names.toSorted(), true]);
    },
  );
});
