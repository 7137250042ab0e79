import {
  childOf,
  condition,
  crd,
  demoFiles,
  describeWith,
  erroring,
  eventually,
  grant,
  KubeApiServer,
  object,
  ready,
  rule,
  webService,
  webServiceApi,
  withCrds,
} from 'api-readiness-test-support';
import { parse } from 'yaml';
import { forbid, judge, platformOf } from '../../__testUtils__/judge';
import { contextOf } from '../../__testUtils__/requests';
import { kubeconfigTransport } from '../../estates/live/kubeconfig';
import { LiveEstate } from '../../estates/live/LiveEstate';
import { preflight } from '../../requests/preflight';
import { atOnce } from '../../util/runtime/timeSlices';
import { Assessor } from '../../verdicts/Assessor';
import { leastRole } from '../../verdicts/leastRole';
import { planFor } from '../../verdicts/planFor';

jest.setTimeout(180_000);

const RGD = 'ResourceGraphDefinition';
const text = demoFiles()['apis/web-service.yaml'];
const files = { 'web.yaml': text };
const [definition, generated] = webServiceApi();
const api = [definition, generated];
const tree = webService('team/web');
const [root] = tree;
const withTemplates = (...resources) => ({
  ...definition,
  spec: { ...definition.spec, resources },
});
const template = (apiVersion, kind) => ({ template: { apiVersion, kind } });
const cellOf = async (objects, options = {}) =>
  (await judge(objects, { files, ...options })).cell('WebService');
const codes = ({ verdict, findings }) =>
  [verdict, ...findings.map(({ code }) => code)].join(' ');
const outline = ({ nodes }) =>
  nodes.map(({ depth, kind, name }) => `${depth} ${kind} ${name ?? '-'}`);

describe('a ResourceGraphDefinition', () => {
  it.each([
    ['in Git', files],
    ['beside its CRD', { ...files, 'crd.json': JSON.stringify(generated) }],
    ['on the estate alone', {}],
    [
      'named by the register',
      {
        'api-readiness.yaml':
          'version: 1\napis: [{ kind: WebService, group: platform.example.org }]',
      },
    ],
  ])('is one API, %s', async (_, inGit) => {
    const { platform, cell } = await judge([...api, ...tree], { files: inGit });
    expect(platform.apis.map(({ id, type }) => [id, type])).toEqual([
      ['webservices.platform.example.org', 'kro'],
    ]);
    expect(codes(cell('WebService'))).toBe('usable');
  });

  it.each([
    [{ GraphAccepted: 'False', Ready: 'False' }, 'not accepted its graph'],
    [{ ResourceGraphAccepted: 'True', KindReady: 'False' }, 'its CRD'],
    [{ GraphVerified: 'True', ReconcilerReady: 'Unknown' }, 'its controller'],
    [{}, 'not reconciled it'],
    [{ GraphAccepted: 'True', Ready: 'Unknown' }, undefined],
  ])('is judged by the conditions %j', async (statuses, fault) => {
    const conditions = Object.entries(statuses).map(([type, status]) => ({
      type,
      status,
    }));
    const cell = await cellOf([{ ...definition, status: { conditions } }]);
    expect(cell.verdict).toBe(fault ? 'blocked' : 'unproven');
    expect(cell.reason).toContain(fault ?? '');
  });

  it('names a faulty field in Git, and is blocked where kro refused it', async () => {
    const { platform } = await judge([], {
      files: { 'web.yaml': text.replace('default=2', 'default=two') },
    });
    expect(JSON.stringify(platform)).toContain(
      'has no valid spec.schema.spec.replicas: in the marker',
    );
    const refused = {
      ...parse(text.replace('image: string', 'image: strng')),
      status: { conditions: [condition('GraphAccepted', 'False', 'Bad')] },
    };
    expect((await cellOf([refused])).verdict).toBe('blocked');
  });

  it('holds a request to the CRD that is served, which can lag behind it', async () => {
    const replicas = { type: 'integer', maximum: 3 };
    const spec = {
      type: 'object',
      'x-kubernetes-preserve-unknown-fields': true,
      properties: { replicas },
    };
    const lagging = crd(root.apiVersion, root.kind, {
      namespaced: true,
      schema: { type: 'object', properties: { spec } },
    });
    const request = {
      apiVersion: root.apiVersion,
      kind: root.kind,
      metadata: { name: 'new' },
      spec: { ...root.spec, replicas: 5 },
    };
    const isAllowed = async objects =>
      preflight(request, await contextOf(objects, files)).allowed;
    expect(await isAllowed(api)).toBe(true);
    expect(await isAllowed([definition, lagging])).toBe(false);
  });

  it('drifts by its schema', async () => {
    const changed = { 'web.yaml': text.replace('maximum=10', 'maximum=9') };
    expect(codes(await cellOf([...api, ...tree], { files: changed }))).toBe(
      'usable schema-drift',
    );
  });

  it('is not installed without kro, and is judged by its CRD where it may not be listed', async () => {
    expect(codes(await cellOf([object('v1', 'ConfigMap', 'a/b')]))).toBe(
      'not-installed',
    );
    const established = {
      ...generated,
      status: { conditions: [condition('Established', 'True', 'Accepted')] },
    };
    const change = forbid('kro.run', RGD);
    expect(codes(await cellOf([established, root], { change }))).toBe(
      'usable unreadable',
    );
  });

  it('checks requests', async () => {
    const context = await contextOf([...api, ...tree], files);
    const check = async spec =>
      JSON.stringify(
        await preflight(
          {
            apiVersion: root.apiVersion,
            kind: root.kind,
            metadata: { name: 'a', namespace: 'team' },
            spec,
          },
          context,
        ),
      );
    expect(await check({ image: 'a', replicas: 11 })).toContain('replicas');
    expect(await check({})).toContain('image');
    expect(await check({ image: 'a' })).not.toMatch(/replicas|required/);
  });

  it('is in the least role only where kro is used', async () => {
    const granted = async inGit =>
      leastRole(await platformOf(inGit), [], { name: 'r' }).role.rules.flatMap(
        ({ resources }) => resources,
      );
    expect(await granted(files)).toEqual(
      expect.arrayContaining(['resourcegraphdefinitions', 'deployments']),
    );
    expect(await granted({})).not.toContain('resourcegraphdefinitions');
  });

  it('says what kro may not manage', async () => {
    const access = grant(
      'kro:controller',
      { kind: 'ServiceAccount', namespace: 'kro', name: 'kro' },
      [rule('platform.example.org', ['*'], ['*']), rule('apps', ['*'], ['*'])],
    );
    const { findings } = await cellOf([...api, ...tree, ...access]);
    expect(findings.map(({ message }) => message)).toEqual([
      'kro may not manage Service, which this API composes.',
    ]);
  });
});

describe('a kro instance', () => {
  it('has the children that carry its uid, of the kinds in its templates', async () => {
    const graph = withTemplates(
      template('v1', 'ConfigMap'),
      template('v1', 'Secret'),
      template(root.apiVersion, root.kind),
      { externalRef: { apiVersion: 'v1', kind: 'Service' } },
    );
    const inner = childOf(root, webService('team/inner')[0]);
    const { instances } = await judge(
      [
        graph,
        ...tree,
        inner,
        childOf(root, object('v1', 'ConfigMap', 'team/b')),
        childOf(root, object('v1', 'ConfigMap', 'other/a')),
        childOf(inner, object('v1', 'ConfigMap', 'team/c')),
        object('v1', 'ConfigMap', 'team/unrelated'),
      ],
      { files },
    );
    expect(outline(instances.find(({ name }) => name === 'web')!)).toEqual([
      '0 WebService web',
      '1 ConfigMap a',
      '1 ConfigMap b',
      '1 Secret -',
      '1 WebService inner',
      '2 ConfigMap c',
      '2 Secret -',
    ]);
  });

  it('is unknown while a child kind cannot be read', async () => {
    const change = forbid('apps', 'Deployment');
    const { instances } = await judge([...api, ...tree], { files, change });
    expect(instances[0].state).toBe('unknown');
  });

  it('is paused by its annotation', async () => {
    const annotations = { 'kro.run/reconcile': 'Suspended' };
    const paused = { ...root, metadata: { ...root.metadata, annotations } };
    const { instances } = await judge([...api, paused], { files });
    expect(instances[0].nodes[0].state).toBe('paused');
  });
});

describeWith(...KubeApiServer.programs)('kro on a live estate', () => {
  let server;
  beforeAll(async () => {
    server = await KubeApiServer.start();
  });
  afterAll(() => server?.stop());

  it('follows a child that appears, fails and goes', async () => {
    const BUCKET = 'cloud.example.org/v1';
    await server.apply(
      withCrds([
        generated,
        crd(BUCKET, 'Bucket', { namespaced: true }),
        withTemplates(template(BUCKET, 'Bucket'), template('v1', 'Secret')),
        root,
      ]),
    );
    const platform = await platformOf(files);
    const assessor = new Assessor('prod');
    let stored;
    const estate = new LiveEstate({
      transport: kubeconfigTransport({
        path: server.kubeconfig,
        context: 'admin',
      }),
      plan: planFor(platform),
      onReading(reading) {
        if ('error' in reading) return;
        stored = reading.observation.items.find(
          item => item.type === 'resource' && item.kind === root.kind,
        );
        assessor.receive(reading);
        atOnce(assessor.assess({ platform, now: new Date() }));
      },
    });
    const expectStates = (...states) =>
      eventually(async () =>
        expect(assessor.instances[0].nodes.map(n => n.state)).toEqual(states),
      );
    const bucket = conditions =>
      childOf(
        { ...root, metadata: stored },
        object(BUCKET, 'Bucket', 'other/files', { conditions }),
      );
    try {
      await expectStates('ready', 'skipped');
      await server.apply([bucket(ready())]);
      await expectStates('ready', 'ready', 'skipped');
      await server.apply([bucket(erroring('create failed: no room'))]);
      await expectStates('ready', 'error', 'skipped');
      await server.delete([bucket(ready())]);
      await expectStates('ready', 'skipped');
    } finally {
      await estate.stop();
    }
  });
});
