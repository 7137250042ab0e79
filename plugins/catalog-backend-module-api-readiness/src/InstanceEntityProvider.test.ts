import { mockServices } from '@backstage/backend-test-utils';
import { FieldFormatEntityPolicy } from '@backstage/catalog-model';
import { parseInstanceRef } from 'backstage-plugin-api-readiness-common/internal';
import fc from 'fast-check';
import { InstanceEntityProvider } from './InstanceEntityProvider';
import { instanceEntity } from './instances';

const DEFAULTS = { namespace: 'ours', owner: 'group:default/platform' };
const instance = (name, namespace = 'shop') => ({
  estate: 'eu',
  api: 'dbs.x',
  namespace,
  name,
});
const aBackend = () => ({
  repositories: [{ readAt: 'then' }],
  estates: [{ name: 'eu', observedAt: 'then' }],
  apis: [
    {
      id: 'dbs.x',
      kind: 'Db',
      owner: 'group:default/data',
      estates: { eu: { instances: { healthy: 2 } } },
    },
  ],
  instances: [instance('a'), instance('b')],
});

async function connect(backend, settings = {}, held = []) {
  const mutations = [];
  let task;
  await new InstanceEntityProvider({
    auth: mockServices.auth(),
    logger: mockServices.logger.mock(),
    runner: { run: async ({ fn }) => void (task = fn) },
    defaults: DEFAULTS,
    settings: { tenants: [], ...settings },
    client: {
      getInventory: async () => ({
        digest: String(backend.apis.map(({ id, owner }) => [id, owner])),
      }),
      getPlatform: async () => backend,
      listApis: async () => ({ items: backend.apis }),
      listEstates: async () => ({ items: backend.estates }),
      listInstanceRefs: async () => ({ items: await backend.instances }),
    },
    catalog: {
      async *streamEntities() {
        yield held;
      },
      getEntitiesByRefs: async ({ entityRefs }) => ({
        items: entityRefs.map(ref =>
          /shop|search/.test(ref) ? {} : undefined,
        ),
      }),
    },
  }).connect({
    applyMutation: async mutation => void mutations.push(mutation),
  });
  return async () => {
    await task();
    const sent = mutations.splice(0);
    return {
      added: sent.flatMap(({ added }) => added.map(({ entity }) => entity)),
      removed: sent.flatMap(({ removed }) => removed),
    };
  };
}

describe('InstanceEntityProvider', () => {
  it('reads no verdicts while the instances and the inventory stay the same', async () => {
    const backend = aBackend();
    const run = await connect(backend);
    await run();
    const estates = jest.fn().mockReturnValue(backend.estates);
    Object.defineProperty(backend, 'estates', { get: estates });
    await run();
    expect(estates).not.toHaveBeenCalled();
    backend.apis[0].owner = 'group:default/other';
    expect((await run()).added).toHaveLength(2);
  });

  it('sends only the difference, among 20,000', async () => {
    const backend = aBackend();
    backend.instances = Array.from({ length: 20_000 }, (_, n) =>
      instance(`db-${n}`),
    );
    const run = await connect(backend);
    expect((await run()).added).toHaveLength(20_000);
    backend.instances[7] = instance('new');
    expect(await run()).toMatchObject({
      added: [{ metadata: { title: 'new (shop, eu)' } }],
      removed: [{ entityRef: expect.stringMatching(/^resource:ours\/db-7-/) }],
    });
  }, 60_000);

  it.each([
    [0, 'the estate cannot be read', b => (b.estates[0].error = {})],
    [0, 'the estate was never read', b => delete b.estates[0].observedAt],
    [0, 'the kind cannot be read', b => (b.apis[0].estates.eu.instances = {})],
    [
      0,
      'the repository was never read',
      b => Object.assign(b, { repositories: [{}], apis: [] }),
    ],
    [
      0,
      'the backend is down',
      b => (b.instances = { then: (_, fail) => fail(new Error('down')) }),
    ],
    [2, 'another estate was never read', b => b.estates.push({ name: 'us' })],
    [2, 'the API is gone', b => (b.apis = [])],
    [2, 'the estate left the config', b => (b.estates = [])],
  ])('after a restart, removes %i unlisted if %s', async (count, _, change) => {
    const { added } = await (await connect(aBackend()))();
    const backend = { ...aBackend(), instances: [] };
    change(backend);
    const run = await connect(backend, {}, added);
    expect((await run()).removed).toHaveLength(count);
  });

  it('takes the owner from the namespace’s team, and else from the API', async () => {
    const backend = aBackend();
    backend.instances = [
      { ...instance('a', 'shop'), team: 'group:default/sales' },
      instance('a', 'other'),
    ];
    const run = await connect(backend);
    expect((await run()).added.map(({ spec }) => spec.owner)).toEqual(
      ['sales', 'data'].map(name => `group:default/${name}`),
    );
  });

  it.each([{ apis: ['other.x'] }, { namespaces: ['other'] }])(
    'removes what %j leaves out, even during an outage',
    async settings => {
      const backend = aBackend();
      const { added } = await (await connect(backend))();
      backend.estates[0].error = {};
      const run = await connect(backend, settings, added);
      expect(await run()).toMatchObject({ added: [], removed: [{}, {}] });
    },
  );

  it('gives each instance a valid name of its own, and an annotation that leads back to it', async () => {
    const part = fc.string({
      unit: fc.constantFrom(
        'a',
        'A',
        '-',
        '/',
        '%2F',
        ' ',
        'é',
        'x'.repeat(40),
      ),
      minLength: 1,
      maxLength: 3,
    });
    const refs = fc.sample(
      fc.record({
        estate: part,
        api: part,
        namespace: fc.option(part, { nil: undefined }),
        name: part,
      }),
      { seed: 1, numRuns: 500 },
    );
    const entities = refs.map(ref =>
      instanceEntity(ref, { id: ref.api }, DEFAULTS),
    );
    for (const entity of entities)
      await new FieldFormatEntityPolicy().enforce(entity);
    expect(
      entities.map(({ metadata }) =>
        parseInstanceRef(metadata.annotations['api-readiness/instance']),
      ),
    ).toEqual(refs);
    expect(new Set(entities.map(({ metadata }) => metadata.name)).size).toBe(
      new Set(refs.map(ref => JSON.stringify(ref))).size,
    );
  });
});
