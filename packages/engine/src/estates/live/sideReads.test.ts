import {
  crd,
  CROSSPLANE_CRDS,
  describeWith,
  eventually,
  KubeApiServer,
  object,
  rule,
} from 'api-readiness-test-support';
import { platformOf } from '../../__testUtils__/judge';
import {
  composition,
  KIOSK,
  kioskXrd,
  render,
} from '../../__testUtils__/kiosk';
import {
  deployment,
  kioskWithDeployment,
  podOf,
  waiting,
} from '../../__testUtils__/workloads';
import { atOnce } from '../../util/runtime/timeSlices';
import { Assessor } from '../../verdicts/Assessor';
import { createProjector } from '../project';
import { kubeconfigTransport } from './kubeconfig';
import { LiveEstate, readLiveEstate } from './LiveEstate';
import { MAX_WORKLOADS, podReads } from './sideTargets';

jest.setTimeout(180_000);

const plan = { crds: [], rules: [] };

it('reads the Pods of only the newest unready workloads that are composed', () => {
  const workloads = Array.from({ length: MAX_WORKLOADS + 5 }, (_, age) => {
    const [{ metadata }, workload] = kioskWithDeployment(`app-${age}`, age);
    workload.metadata.creationTimestamp = metadata.creationTimestamp;
    return workload;
  }).reverse();
  const selectorsOf = objects =>
    podReads(objects.flatMap(createProjector(plan))).map(
      ({ collection }) => collection.labelSelector,
    );
  expect(selectorsOf(workloads)).toEqual(
    Array.from({ length: MAX_WORKLOADS }, (_, age) => `run=app-${age}`),
  );
  expect(
    selectorsOf([
      kioskWithDeployment('ready')[1],
      deployment('team/unrelated', { downFor: 5 }),
    ]),
  ).toEqual([]);
});

describeWith(...KubeApiServer.programs)('reads by label', () => {
  const crossplane = downFor =>
    deployment('control/core', { labels: { app: 'crossplane' }, downFor });
  const [request, workload] = kioskWithDeployment('shop', 10);
  const pod = podOf(workload, waiting('ImagePullBackOff', 'no such tag'));
  let server;
  let platform;
  let estate;

  const transportOf = context =>
    kubeconfigTransport({ path: server.kubeconfig, context });

  /** Judges each update as the portal does. `intercept` sees each GET, and may hold it back. */
  function follow(context, intercept = async (_path, _signal) => {}) {
    const transport = transportOf(context);
    const assessor = new Assessor('prod');
    const updates = [];
    estate = new LiveEstate({
      plan,
      transport: {
        ...transport,
        get: (path, options) =>
          intercept(path, options.signal).then(() =>
            transport.get(path, options),
          ),
      },
      onReading(update) {
        if ('error' in update) return;
        assessor.receive(update);
        const { apis } = atOnce(assessor.assess({ platform, now: new Date() }));
        const node = assessor.instances[0]?.nodes[1];
        updates.push({ ...update, cell: Object.values(apis)[0], node });
      },
    });
    const expectLatest = expected =>
      eventually(async () => expect(updates.at(-1)).toMatchObject(expected));
    return { updates, expectLatest };
  }

  const allow = (core, apps) =>
    server.grant({
      ...object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'portal'),
      rules: [
        ['', ['events', 'namespaces', ...core]],
        ['apps', apps],
        ['apiextensions.k8s.io', ['*']],
        [
          'apiextensions.crossplane.io',
          ['compositeresourcedefinitions', 'compositions'],
        ],
        ['pkg.crossplane.io', ['*']],
        ['fair.example.org', ['*']],
      ].map(([group, resources]) => rule(group, resources, ['list', 'watch'])),
    });

  beforeAll(async () => {
    platform = await platformOf({ 'kiosk.json': JSON.stringify(kioskXrd()) });
    server = await KubeApiServer.start();
    await server.apply([
      ...CROSSPLANE_CRDS,
      crd('apiextensions.crossplane.io/v1', 'CompositionRevision'),
      crd(KIOSK, 'Kiosk', { namespaced: true }),
      kioskXrd(),
      composition('main'),
      ...render,
      ...['team', 'control'].map(namespace =>
        object('v1', 'ServiceAccount', `${namespace}/default`),
      ),
      {
        ...object('rbac.authorization.k8s.io/v1', 'ClusterRoleBinding', 'core'),
        roleRef: {
          apiGroup: 'rbac.authorization.k8s.io',
          kind: 'ClusterRole',
          name: 'crossplane',
        },
        subjects: [
          { kind: 'ServiceAccount', namespace: 'control', name: 'default' },
        ],
      },
      {
        ...object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'crossplane'),
        rules: [rule('*', ['*'], ['*'])],
      },
      crossplane(10),
      podOf(crossplane(10), waiting('CrashLoopBackOff')),
    ]);
  });
  afterEach(() => estate?.stop());
  afterAll(() => server?.stop());

  it('claims nothing where Deployments are forbidden', async () => {
    await allow([], ['statefulsets']);
    const { expectLatest } = follow('portal');
    await expectLatest({ cell: { verdict: 'unproven' } });
  });

  it('finds the controller without having read the kind, from the first reading on', async () => {
    const { observation } = await readLiveEstate({
      plan,
      transport: transportOf('admin'),
    });
    expect(observation.kinds.map(({ kind }) => kind)).not.toContain(
      'Deployment',
    );
    expect(observation.items.slice(-2)).toMatchObject([
      { type: 'controller', state: 'unready' },
      { type: 'pod-fault', reason: 'CrashLoopBackOff' },
    ]);

    const { updates, expectLatest } = follow('admin');
    await expectLatest({ cell: { verdict: 'blocked' } });
    expect(updates[0].cell.reason).toContain('(CrashLoopBackOff)');
    await server.apply([crossplane(undefined)]);
    await expectLatest({ cell: { verdict: 'unproven' } });
  });

  it("watches a workload's Pods only while it is unready, and never has the whole estate judged for it", async () => {
    const healthy = kioskWithDeployment('shop');
    await server.apply([...healthy, pod]);
    const reads = [];
    const { updates, expectLatest } = follow('admin', async (path, signal) => {
      if (path.includes('/pods')) reads.push({ path, signal });
    });
    await expectLatest({ cell: { verdict: 'usable' } });
    expect(reads).toEqual([]);
    const [{ observation: first }] = updates.splice(0).slice(-1);

    await server.apply([request, workload]);
    await expectLatest({ node: { summary: 'ImagePullBackOff' } });
    for (const { path } of reads)
      expect(path).toMatch(
        /^\/api\/v1\/namespaces\/team\/pods\?labelSelector=run%3Dshop&/,
      );
    expect(JSON.stringify(updates)).not.toContain('only-in-the-spec');

    await server.apply(healthy);
    await expectLatest({ cell: { verdict: 'usable' } });
    expect(reads.at(-1).signal.aborted).toBe(true);
    for (const { isPartial, observation } of updates) {
      expect(isPartial).toBe(true);
      expect(observation.kinds).toBe(first.kinds);
    }
  });

  it('gives verdicts while a list of Pods hangs', async () => {
    const { expectLatest } = follow('admin', (path, signal) =>
      path.includes('/pods')
        ? new Promise((_, reject) => signal.addEventListener('abort', reject))
        : Promise.resolve(),
    );
    await expectLatest({ node: { state: 'ready' } });
    await server.apply([request, workload]);
    await expectLatest({ node: { state: 'not-ready' } });
  });

  it('asks once for Pods that it may not list, and does without', async () => {
    await allow([], ['deployments']);
    await eventually(async () => {
      const { observation } = await readLiveEstate({
        plan,
        transport: transportOf('portal'),
      });
      expect(
        observation.kinds.find(({ kind }) => kind === 'Deployment').error,
      ).toBeUndefined();
    });
    const paths = [];
    const { updates, expectLatest } = follow(
      'portal',
      async path => void paths.push(path),
    );
    await expectLatest({ node: { state: 'not-ready' } });
    const countOf = name => paths.filter(path => path.includes(name)).length;
    // A kind that is forbidden is tried again within a second.
    await eventually(async () =>
      expect(countOf('/clusterroles?')).toBeGreaterThan(2),
    );
    expect(countOf('/pods?')).toBe(1);
    expect(JSON.stringify(updates.at(-1).cell.findings)).not.toMatch(
      /Pod|CompositionRevision/,
    );
  });
});
