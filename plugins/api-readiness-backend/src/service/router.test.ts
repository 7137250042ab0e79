import { mockCredentials } from '@backstage/backend-test-utils';
import {
  CONNECTION_API,
  DATABASE_API,
  REFUSAL,
} from 'api-readiness-test-support';
import * as common from 'backstage-plugin-api-readiness-common/internal';
import { DEMO, startPlugin } from '../__testUtils__/backend';
import { describeOnEachDatabase } from '../__testUtils__/databases';
import {
  apiReadinessConditions as when,
  createApiReadinessConditionalDecision,
} from '../permissions/rules';

jest.setTimeout(60_000);

const DETAILS = 'api-readiness.details.read';
const DENY = { result: 'DENY' };
const only = conditions =>
  createApiReadinessConditionalDecision(
    common.apiReadinessDetailsReadPermission,
    conditions,
  );

describeOnEachDatabase('the REST API', open => {
  let plugin;
  beforeEach(async () => {
    plugin = await startPlugin(
      {
        ...DEMO,
        estates: [...DEMO.estates, { name: 'lost', snapshot: '/no/such/file' }],
      },
      { knex: await open() },
    );
    await plugin.sync();
  });
  afterEach(() => plugin.backend.stop());

  it('serves every route of its OpenAPI document, in the documented shape', async () => {
    const { paths } = await plugin.get('/openapi.json');
    const schemas = {
      apis: common.apiSchema,
      estates: common.estateSchema,
      records: common.recordSchema,
      instances: common.instanceSchema,
      platform: common.platformStatusSchema,
      reviews: common.reviewItemSchema,
      evidence: common.failureSchema,
      history: common.spanSchema,
    };
    for (const path of Object.keys(paths).filter(
      candidate => paths[candidate].get && !candidate.includes('}/'),
    )) {
      const body = await plugin.get(
        path
          .replace('{id}', CONNECTION_API)
          .replace('{name}', 'prod-eu')
          .replace('/reviews', '$&?scope=all'),
      );
      const items = body.items ?? [body];
      expect(items.length).toBeGreaterThan(0);
      expect(
        items.map(item => schemas[path.split('/')[1]].parse(item)),
      ).toEqual(items);
    }
    await plugin.call('post', '/refresh').expect(202);
    expect(plugin.scheduler.triggerTask).toHaveBeenCalledTimes(2);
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

  it("checks permissions against the caller's credentials", async () => {
    await plugin
      .call('get', '/apis')
      .set('authorization', mockCredentials.none.header())
      .expect(401);
    Object.assign(plugin.policy, {
      'api-readiness.read': DENY,
      'api-readiness.refresh': DENY,
      [DETAILS]: DENY,
    });
    for (const url of [
      '/apis',
      `/apis/${CONNECTION_API}`,
      '/estates',
      '/estates/lost',
      '/records',
      '/platform',
      '/instances',
      '/reviews',
      '/evidence',
      '/history',
    ])
      await plugin.call('get', url).expect(403);
    await plugin.call('post', '/refresh').expect(403);
    expect(
      new Set(plugin.callers.map(principal => principal.userEntityRef)),
    ).toEqual(new Set(['user:default/mock']));
  });

  it('withholds tenants and error texts without details.read, and says so', async () => {
    const everything = async () =>
      JSON.stringify(
        await Promise.all(['/apis', '/estates', '/platform'].map(plugin.get)),
      );
    const secrets = [REFUSAL, 'checkout', 'ledger', '/no/such/file'];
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
      ['dashboards'],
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
        page.items.map(item => item.name),
        named,
        page.restricted,
      ]).toEqual([names, names, true]);
    },
  );
});
