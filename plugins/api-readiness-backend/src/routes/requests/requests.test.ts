import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import {
  connection,
  CONNECTION_API,
  crd,
  DATABASE_API,
  GitHost,
  installed,
  listOf,
  plantedKey,
  suiteScratch,
} from 'api-readiness-test-support';
import {
  preparedRequestSchema,
  requestFormSchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { DEMO, demoEstate, startPlugin } from '../../__testUtils__/backend';

const [{ apiVersion, kind, spec }] = connection('team/c');
const request = {
  apiVersion,
  kind,
  metadata: { name: 'c', namespace: 'team' },
  spec,
};
const OWNER = mockCredentials.user.header('user:default/owner');
const key = plantedKey();

describe('the file of a request', () => {
  const scratch = suiteScratch();

  it('has the group in its name when another API has the same kind', async () => {
    const definitions = ['aws', 'gcp'].map(cloud =>
      crd(`${cloud}.example.org/v1`, 'Bucket', {
        namespaced: true,
        schema: { type: 'object' },
      }),
    );
    const plugin = await startPlugin({
      repositories: [
        { path: scratch.folder({ 'crds.json': listOf(definitions) }) },
      ],
      estates: [
        {
          name: 'lab',
          snapshot: scratch.file(
            'lab.json',
            listOf(definitions.map(installed)),
          ),
        },
      ],
    });
    await plugin.sync();
    const { body } = await plugin.call('post', '/requests/preview').send({
      operation: 'create',
      api: 'buckets.gcp.example.org',
      estate: 'lab',
      request: {
        apiVersion: 'gcp.example.org/v1',
        kind: 'Bucket',
        metadata: { name: 'data', namespace: 'team' },
      },
    });
    await plugin.backend.stop();
    expect(body).toMatchObject({
      subject: { file: 'team/bucket.gcp.example.org-data.yaml' },
    });
  });
});

describe('the routes for requests', () => {
  const audited = [];
  const logger = mockServices.logger.mock();
  let plugin;
  const post = async (url, body, user = mockCredentials.user.header()) =>
    (
      await plugin
        .call('post', url)
        .set('authorization', user)
        .send(body)
        .expect(200)
    ).body;

  const publish = (body, user?) =>
    post(
      '/requests/publish',
      { operation: 'create', api: CONNECTION_API, ...body },
      user,
    );
  let host: GitHost;
  afterAll(() => host.stop());

  beforeAll(async () => {
    host = await GitHost.start();
    host.repository.git('branch', 'live');
    const createEvent = async ({ eventId, meta }) => {
      const log = eventId === 'request-override' ? audited : [];
      return {
        success: async () => log.push(['success', meta]),
        fail: async () => log.push(['fail', meta]),
      };
    };
    const getUserInfo = async ({ principal }) => ({
      ownershipEntityRefs:
        principal.userEntityRef === 'user:default/owner'
          ? ['group:default/Observability']
          : [],
    });
    const requests = {
      url: `http://${host.host}/acme/gitops.git`,
      path: '/estates/eu/',
      branch: 'live',
    };
    plugin = await startPlugin(
      {
        ...DEMO,
        estates: [
          { ...demoEstate('prod-eu'), requests },
          demoEstate('staging'),
        ],
      },
      {
        config: { integrations: { github: [host.integration('github')] } },
        features: [
          mockServices.auditor.mock({ createEvent }).factory,
          mockServices.userInfo.mock({ getUserInfo }).factory,
          logger.factory,
        ],
      },
    );
    await plugin.sync();
  });
  afterAll(() => plugin.backend.stop());
  beforeEach(() => {
    audited.length = 0;
    delete plugin.policy['api-readiness.override'];
  });

  it("serve the chosen estate's form", async () => {
    const form = await plugin.get(
      `/apis/${CONNECTION_API}/form?estate=staging`,
    );
    expect(requestFormSchema.parse(form)).toEqual(form);
    await plugin
      .call(
        'get',
        '/apis/messagequeues.platform.example.org/form?estate=prod-eu',
      )
      .expect(404);
  });

  it('allow a request where it can work, as an object or as YAML, and refuse it where not', async () => {
    const allowed = await post('/preflight', { estate: 'staging', request });
    expect(
      await post('/preflight', {
        estate: 'staging',
        request: allowed.manifest,
      }),
    ).toEqual(allowed);
    expect([
      allowed.allowed,
      (await post('/preflight', { estate: 'prod-eu', request })).allowed,
    ]).toEqual([true, false]);
    expect(
      (
        await publish({
          estate: 'staging',
          request,
          api: DATABASE_API,
        })
      ).allowed,
    ).toBe(false);
    expect(
      (
        await publish({
          estate: 'staging',
          request: { ...request, metadata: { name: 'c' } },
        })
      ).reasons[0].path,
    ).toBe('metadata.namespace');
  });

  it('let a member of the owner override, audit it once, and say where the request goes', async () => {
    const body = { estate: 'prod-eu', request, overrideReason: 'A trial' };
    expect((await post('/preflight', body, OWNER)).allowed).toBe(true);
    const prepared = preparedRequestSchema.parse(await publish(body, OWNER));
    expect(prepared).toMatchObject({
      subject: { file: 'estates/eu/team/grafanaprovisioningconnection-c.yaml' },
      target: {
        provider: 'github',
        repoUrl: `${host.host}?owner=acme&repo=gitops`,
        branch: 'live',
      },
    });
    expect(audited).toMatchObject([
      [
        'success',
        {
          api: CONNECTION_API,
          estate: 'prod-eu',
          name: 'c',
          reason: 'A trial',
        },
      ],
    ]);
  });

  it.each([
    ['a user outside the owner', mockCredentials.user.header(), 'ALLOW'],
    ['a service', mockCredentials.service.header(), 'ALLOW'],
    ['an owner without the permission', OWNER, 'DENY'],
  ])(
    'refuse an override by %s, and audit the attempt',
    async (_, user, result) => {
      plugin.policy['api-readiness.override'] = { result };
      expect(
        (
          await publish(
            { estate: 'prod-eu', request, overrideReason: 'Please' },
            user,
          )
        ).allowed,
      ).toBe(false);
      expect(audited).toMatchObject([['fail', { reason: 'Please' }]]);
    },
  );

  it('audit a denied override even when the list of reasons is cut short', async () => {
    const unknownFields = Object.fromEntries(
      Array.from({ length: 120 }, (_, index) => [`field${index}`, 1]),
    );
    const { reasons } = await publish({
      estate: 'prod-eu',
      request: { ...request, spec: { ...spec, ...unknownFields } },
      overrideReason: 'Please',
    });
    expect(reasons.filter(({ effect }) => effect === 'blocks')).toHaveLength(
      100,
    );
    expect(audited).toMatchObject([['fail', { reason: 'Please' }]]);
  });

  it('take no blank reason, and repeat no secret from a reason or a broken body', async () => {
    expect(
      (
        await publish(
          { estate: 'prod-eu', request, overrideReason: ' ' },
          OWNER,
        )
      ).allowed,
    ).toBe(false);
    const refused = await publish(
      { estate: 'prod-eu', request, overrideReason: key.pem },
      OWNER,
    );
    const broken = await plugin
      .call('post', '/preflight')
      .type('json')
      .send(`{"request": ${key.base64.slice(120)}`)
      .expect(400);
    expect(refused.reasons.map(reason => reason.code)).toContain(
      'credential-literal',
    );
    expect([
      await post('/preflight/text', { text: key.pem }),
      await post('/preflight/text', { text: 'orders' }),
    ]).toEqual([{ holdsCredential: true }, { holdsCredential: false }]);
    expect(broken.body.error.message).toBe(
      'The body must be JSON, of at most 2 MB',
    );
    expect(
      key.isIn(
        JSON.stringify([refused, broken.body, audited, logger.warn.mock.calls]),
      ),
    ).toBe(false);
  });
});
