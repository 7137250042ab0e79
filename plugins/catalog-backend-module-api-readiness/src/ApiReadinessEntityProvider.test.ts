import { mockServices } from '@backstage/backend-test-utils';
import {
  apiEntityV1alpha1Validator,
  resourceEntityV1alpha1Validator,
} from '@backstage/catalog-model';
import { parse } from 'yaml';
import {
  ApiReadinessEntityProvider,
  RESEND_EVERY,
} from './ApiReadinessEntityProvider';

const api = id => ({
  id,
  kind: 'Bucket',
  group: 'example.org',
  type: 'xrd',
  schema: { type: 'object', description: '$text: ./x' },
});

async function connect(templates = false, more = {}) {
  const backend = {
    isComplete: true,
    apis: [api('a'), api('b')],
    estates: [{ name: 'EU West' }],
  };
  const client = {
    getInventory: jest.fn(async () => ({
      ...backend,
      digest: JSON.stringify(backend),
    })),
    listInventoryApis: jest.fn(async () => ({ items: backend.apis })),
  };
  const applyMutation = jest.fn();
  let run;
  const runner = { run: async ({ fn }) => void (run = fn) };
  const defaults = {
    namespace: 'api-readiness',
    owner: 'group:default/platform',
  };
  await new ApiReadinessEntityProvider({
    auth: mockServices.auth(),
    logger: mockServices.logger.mock(),
    client,
    runner,
    defaults,
    templates,
    ...more,
  }).connect({ applyMutation });
  return { backend, client, applyMutation, run };
}

const passTimeToResend = () =>
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + RESEND_EVERY);

describe('ApiReadinessEntityProvider', () => {
  afterEach(() => jest.restoreAllMocks());

  it('reads the APIs only when they change, and sends them again only after a failure or ten minutes', async () => {
    const { run, applyMutation, backend, client } = await connect();
    const counts = async () => {
      await run();
      return [client.listInventoryApis, applyMutation].map(
        ({ mock }) => mock.calls.length,
      );
    };
    expect(await counts()).toEqual([1, 1]);
    expect(await counts()).toEqual([1, 1]);
    passTimeToResend();
    expect(await counts()).toEqual([1, 2]);
    backend.apis.pop();
    applyMutation.mockRejectedValueOnce(new Error('down'));
    expect(await counts()).toEqual([2, 3]);
    expect(await counts()).toEqual([3, 4]);
  });

  it('gives the group in the titles of a kind that is in two', async () => {
    const { run, applyMutation, backend } = await connect(true);
    backend.apis = [{ ...api('a'), label: 'Bucket (example.org)' }];
    await run();
    expect(
      applyMutation.mock.lastCall[0].entities.map(
        ({ entity }) => entity.metadata.title,
      ),
    ).toEqual([
      'Bucket (example.org)',
      'EU West',
      'Request Bucket (example.org)',
    ]);
  });

  it("passes on the register's settings, and offers no internal API in Create", async () => {
    const { run, applyMutation, backend } = await connect(true);
    const links = [{ url: 'https://example.org/guide', title: 'Guide' }];
    const settings = {
      title: 'File store',
      description: 'Keeps files.',
      tags: ['s3'],
      links,
      system: 'data',
      lifecycle: 'deprecated',
    };
    backend.apis = [
      { ...api('a'), ...settings },
      { ...api('b'), internal: true },
    ];
    await run();
    const entities = applyMutation.mock.lastCall[0].entities.map(
      ({ entity }) => entity,
    );
    const spec = { system: 'system:default/data', lifecycle: 'deprecated' };
    const shared = { description: 'Keeps files.', links };
    expect(entities).toMatchObject([
      {
        metadata: {
          ...shared,
          title: 'File store (Bucket)',
          tags: ['crossplane', 's3'],
        },
        spec,
      },
      { kind: 'API', metadata: { tags: ['crossplane', 'internal'] } },
      { kind: 'Resource' },
      {
        metadata: {
          ...shared,
          title: 'Request File store (Bucket)',
          tags: ['s3'],
        },
        spec,
      },
    ]);
    expect(await apiEntityV1alpha1Validator.check(entities[0])).toBe(true);
  });

  it('stands in for the owners that the catalog lacks, until it has them', async () => {
    const known = new Map([['group:default/platform', { metadata: {} }]]);
    const getEntitiesByRefs = async ({ entityRefs }) => ({
      items: entityRefs.map(ref => known.get(ref)),
    });
    const { run, applyMutation, backend } = await connect(false, {
      placeholderOwners: true,
      catalog: { getEntitiesByRefs },
    });
    backend.apis = ['group:acme/storage', 'user:default/bot'].map(owner => ({
      ...api(owner),
      owner,
    }));
    const placeholders = async () => {
      await run();
      return applyMutation.mock.lastCall[0].entities.flatMap(
        ({ entity, locationKey }) => (locationKey ? [] : entity),
      );
    };
    const [group, user] = await placeholders();
    expect([group, user]).toMatchObject([
      { kind: 'Group', metadata: { namespace: 'acme', name: 'storage' } },
      { kind: 'User', metadata: { name: 'bot' } },
    ]);
    known.set('group:acme/storage', group);
    known.set('user:default/bot', { metadata: {} });
    passTimeToResend();
    expect(await placeholders()).toEqual([group]);
  });

  it('provides valid entities, with the annotations and the schema', async () => {
    const { run, applyMutation } = await connect();
    await run();
    const [{ type, entities }] = applyMutation.mock.lastCall;
    const [first, , estate] = entities.map(({ entity }) => entity);
    expect([
      type,
      await apiEntityV1alpha1Validator.check(first),
      await resourceEntityV1alpha1Validator.check(estate),
    ]).toEqual(['full', true, true]);
    expect([
      first.metadata.annotations['api-readiness/api'],
      estate.metadata.annotations['api-readiness/estate'],
    ]).toEqual(['a', 'EU West']);
    expect(parse(first.spec.definition).components.schemas.Bucket).toEqual(
      api('a').schema,
    );
  });

  it('provides templates of one step, with no text of the schema in their spec', async () => {
    const { run, applyMutation, backend } = await connect(true);
    backend.apis = [
      { ...api('a'), description: '${{ 7 * 7 }}' },
      api('{% x %}'),
    ];
    backend.estates[0].requestsGoTo = 'gitlab';
    await run();
    const templates = applyMutation.mock.lastCall[0].entities
      .map(({ entity }) => entity)
      .filter(({ kind }) => kind === 'Template');
    expect(
      templates.map(({ spec }) =>
        spec.steps.map(({ action, input }) => `${action} ${input.operation}`),
      ),
    ).toEqual([
      ['api-readiness:publish create'],
      ['api-readiness:publish edit'],
      ['api-readiness:publish delete'],
    ]);
    expect(JSON.stringify(templates[0].spec)).not.toMatch(/7 \* 7|\$text/);
  });

  it('changes nothing while the backend is down', async () => {
    const { run, applyMutation, client } = await connect();
    client.getInventory.mockRejectedValue(new Error('down'));
    await run();
    expect(applyMutation).not.toHaveBeenCalled();
  });

  it('removes only what it saw go, while a source has never been read', async () => {
    const { run, applyMutation, backend } = await connect();
    backend.isComplete = false;
    await run();
    backend.apis.pop();
    await run();
    expect(
      applyMutation.mock.calls.map(([{ type, removed }]) => [
        type,
        removed.map(({ entityRef }) => entityRef),
      ]),
    ).toEqual([
      ['delta', []],
      ['delta', ['api:api-readiness/b']],
    ]);
  });
});
