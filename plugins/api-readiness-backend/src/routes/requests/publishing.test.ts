import { mockServices } from '@backstage/backend-test-utils';
import {
  connection,
  CONNECTION_API,
  DATABASE_API,
  GitHost,
  plantedKey,
} from 'api-readiness-test-support';
import { apiReadinessDetailsReadPermission } from 'backstage-plugin-api-readiness-common';
import { DEMO, demoEstate, startPlugin } from '../../__testUtils__/backend';
import {
  apiReadinessConditions,
  createApiReadinessConditionalDecision,
} from '../../permissions/rules';

jest.setTimeout(120_000);

const [{ apiVersion, kind, spec }] = connection('team/c');
const requestFor = (namespace, name = 'c', metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name, namespace, ...metadata },
  spec,
});
const FILE = `${kind.toLowerCase()}-c.yaml`;
const written = (namespace, name = 'c') =>
  `# Ours\napiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n  namespace: ${namespace}\n  labels:\n    tier: 'low' # for now\nspec: ${JSON.stringify(spec)}\n`;
const raised = namespace =>
  requestFor(namespace, 'c', { labels: { tier: 'high' } });
const key = plantedKey();

describe('publishing a request', () => {
  const audited = [];
  let host: GitHost;
  let plugin;
  const start = async (config = {}) => {
    const createEvent = async ({ eventId, meta }) => ({
      success: async () => audited.push([eventId, 'success', meta]),
      fail: async ({ error }) =>
        audited.push([eventId, 'fail', meta, error.message]),
    });
    const requests = { url: `http://${host.host}/acme/gitops`, path: 'estate' };
    const started = await startPlugin(
      {
        ...DEMO,
        estates: [
          { ...demoEstate('staging'), requests },
          { ...demoEstate('prod-eu'), requests },
          { ...demoEstate('staging'), name: 'plain' },
        ],
      },
      {
        config: {
          integrations: { github: [host.integration('github')] },
          ...config,
        },
        features: [mockServices.auditor.mock({ createEvent }).factory],
      },
    );
    await started.sync();
    return started;
  };
  const inGit = files =>
    host.repository.commit(
      'Add',
      Object.fromEntries(
        Object.entries(files).map(([file, text]) => [`estate/${file}`, text]),
      ),
    );
  const where = { api: CONNECTION_API, estate: 'staging' };
  const source = (namespace, name = 'c') =>
    plugin.call('get', '/requests/source').query({ ...where, namespace, name });
  const post = (action, body, to = plugin) =>
    to.call('post', `/requests/${action}`).send({ ...where, ...body });
  const publish = async (body, to = plugin) =>
    (await post('publish', { idempotencyKey: 'task', ...body }, to).expect(200))
      .body;
  const edit = async (namespace, request) =>
    publish({
      operation: 'edit',
      namespace,
      name: 'c',
      revision: (await source(namespace)).body.revision,
      request,
    });
  const proposed = () => host.changes.at(-1);

  beforeAll(async () => {
    host = await GitHost.start();
    inGit({ 'kustomization.yaml': 'resources:\n  - old # first\n' });
    plugin = await start();
  });
  afterAll(async () => {
    await plugin.backend.stop();
    host.stop();
  });

  it('creates once for a change, never replaces, and keeps kustomizations in step until the delete', async () => {
    const create = { operation: 'create', request: requestFor('fresh') };
    const { pullRequest, manifest } = await publish(create);
    expect(proposed().files).toEqual({
      [`estate/fresh/${FILE}`]: manifest,
      'estate/fresh/kustomization.yaml': expect.stringContaining(
        `resources:\n  - ${FILE}\n`,
      ),
      'estate/kustomization.yaml': 'resources:\n  - old # first\n  - fresh\n',
    });
    // Another task, and the same object as YAML with its keys in another order.
    const again = { ...create, request: manifest, idempotencyKey: 'other' };
    expect((await publish(again)).pullRequest).toEqual({
      ...pullRequest,
      earlier: 'open',
    });
    host.merge();
    expect((await publish(again)).pullRequest).toEqual({
      ...pullRequest,
      earlier: 'merged',
    });
    expect(
      (await publish({ ...create, request: raised('fresh') })).failure.code,
    ).toBe('exists');
    expect(host.changes).toHaveLength(pullRequest.number);

    await publish({ operation: 'delete', namespace: 'fresh', name: 'c' });
    expect(proposed()).toMatchObject({
      title: `Delete ${kind} fresh/c on staging`,
      removed: [`estate/fresh/${FILE}`],
      files: {
        'estate/fresh/kustomization.yaml':
          expect.stringContaining('resources: []'),
      },
    });
  });

  it('edits one line of one document, in whatever file it is, and deletes that document alone', async () => {
    const windows = text => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const other = written('many', 'other');
    const text = `${other}---\n${written('many').replace('  namespace: many\n', '')}`;
    inGit({ 'many/all.yml': windows(text), 'many/broken.yaml': 'c: [' });
    const { body } = await source('many').expect(200);
    expect(body).toMatchObject({
      path: 'estate/many/all.yml',
      request: { metadata: { namespace: 'many' } },
    });
    expect((await edit('many', body.request)).unchanged).toBe(true);

    const { files } = await edit('many', raised('many'));
    expect(proposed().files).toEqual({
      'estate/many/all.yml': windows(
        text.replace(/'low'(?![^]*'low')/, "'high'"),
      ),
    });
    expect(files[0].diff.match(/^[-+@].*/gm)).toEqual([
      '@@ -14,5 +14,5 @@',
      "-    tier: 'low' # for now",
      "+    tier: 'high' # for now",
    ]);

    expect(
      (await publish({ operation: 'create', request: requestFor('many') }))
        .failure.code,
    ).toBe('exists');
    await publish({ operation: 'delete', namespace: 'many', name: 'c' });
    expect(proposed().files).toEqual({ 'estate/many/all.yml': windows(other) });
  });

  it('opens nothing for a new name, a file that has changed, or no file', async () => {
    inGit({ [`team/${FILE}`]: written('team') });
    const { revision } = (await source('team')).body;
    const { length } = host.changes;
    expect((await edit('team', requestFor('team', 'renamed'))).allowed).toBe(
      false,
    );
    inGit({ [`team/${FILE}`]: `${written('team')}# More\n` });
    for (const operation of ['edit', 'delete'])
      expect(
        (await publish({ operation, revision, request: raised('team') }))
          .failure,
      ).toEqual({
        code: 'changed',
        message: expect.stringContaining('Nothing was overwritten'),
      });
    expect(
      (await source('team', 'none').expect(404)).body.error.message,
    ).toContain('No file in estate/team/ holds');
    await source('../team').expect(400);
    expect(host.changes).toHaveLength(length);
  });

  it('deletes under a blocked API, and lists what is composed beneath', async () => {
    inGit({ [`blocked/${FILE}`]: written('blocked') });
    const estate = 'prod-eu';
    expect(
      (
        await publish({
          operation: 'create',
          estate,
          request: requestFor('blocked', 'd'),
        })
      ).allowed,
    ).toBe(false);
    expect(
      (
        await publish({
          operation: 'delete',
          estate,
          namespace: 'blocked',
          name: 'c',
        })
      ).pullRequest,
    ).toBeDefined();
    const [{ namespace, name, nodes }] = (
      await plugin.get(`/instances?estate=${estate}&api=${DATABASE_API}`)
    ).items;
    const { body } = await post('preview', {
      operation: 'delete',
      api: DATABASE_API,
      estate,
      namespace,
      name,
    });
    expect(body.composed).toMatchObject(nodes.slice(1));
    expect(body.composed.map(one => `${one.kind} ${one.fate}`)).toEqual([
      'XPostgresDatabase deleted',
      'XDatabaseNetwork deleted',
      'SubnetGroup destroyed',
      'Instance kept',
    ]);
  });

  it.each([
    [
      'a value',
      `${written('value')}extra: ${JSON.stringify(key.pem)}\n`,
      'value',
    ],
    [
      'a repeated key',
      `${written('twice')}a: ${JSON.stringify(key.pem)}\na: b\n`,
      'twice',
    ],
    ['a comment', written('comment') + key.pem.replace(/^/gm, '# '), 'comment'],
  ])('never sends a credential in %s', async (_, text, namespace) => {
    inGit({ [`${namespace}/${FILE}`]: text });
    const answers = [
      (await source(namespace).expect(409)).body,
      await publish({
        operation: 'edit',
        revision: 'any',
        request: raised(namespace),
      }),
      await publish({ operation: 'delete', namespace, name: 'c' }),
    ];
    expect(answers[2].pullRequest).toBeDefined();
    expect(key.isIn(JSON.stringify([answers, audited]))).toBe(false);
  });

  it("needs the details of the instance's namespace, and audits", async () => {
    inGit({
      [`mine/${FILE}`]: written('mine'),
      [`theirs/${FILE}`]: written('theirs'),
    });
    plugin.policy[apiReadinessDetailsReadPermission.name] =
      createApiReadinessConditionalDecision(
        apiReadinessDetailsReadPermission,
        apiReadinessConditions.inNamespace({ namespaces: ['mine'] }),
      );
    audited.length = 0;
    await source('mine').expect(200);
    await source('theirs').expect(403);
    const theirs = { revision: 'any', request: raised('theirs') };
    await post('preview', { operation: 'edit', ...theirs }).expect(403);
    await post('publish', {
      operation: 'delete',
      idempotencyKey: 'task',
      ...theirs,
    }).expect(403);
    delete plugin.policy[apiReadinessDetailsReadPermission.name];
    expect(
      audited.map(([id, status, meta]) => `${id} ${status} ${meta.namespace}`),
    ).toEqual([
      'request-source success mine',
      'request-source fail theirs',
      'request-source fail theirs',
      'request-publish fail theirs',
    ]);
  });

  it('gives the manifest when the host refuses, and when there is no repository', async () => {
    host.tokens.set('stale', 'expired');
    const create = { operation: 'create', request: requestFor('lost') };
    const manifest = expect.stringContaining('namespace: lost');
    expect(await publish({ ...create, token: 'stale' })).toMatchObject({
      failure: { code: 'host', message: expect.stringContaining('401') },
      manifest,
    });
    const result = await publish({ ...create, estate: 'plain' });
    expect([result.manifest, result.target, result.failure]).toEqual([
      manifest,
      undefined,
      undefined,
    ]);
  });

  it("uses only the user's token where the scaffolder requires one", async () => {
    const strict = await start({
      scaffolder: { requireScmUserCredentials: true },
    });
    const create = { operation: 'create', request: requestFor('strict') };
    host.requests.length = 0;
    const results = [
      await publish(create, strict),
      await publish({ ...create, token: 'the-users-own' }, strict),
    ];
    const { requestsRepository } = await strict.get('/estates/staging');
    await strict.backend.stop();
    expect(requestsRepository).toEqual({
      url: `http://${host.host}/acme/gitops`,
      needsUserToken: true,
    });
    expect(results).toMatchObject([
      { failure: { code: 'token' } },
      { pullRequest: {} },
    ]);
    expect(
      new Set(host.requests.map(sent => sent.authorization.split(' ')[1])),
    ).toEqual(new Set(['the-users-own']));
    expect(JSON.stringify([results, audited])).not.toContain('the-users-own');
  });
});
