import {
  compose,
  condition,
  crd,
  demoFiles,
  describeWith,
  eventually,
  grafanaEstate,
  KubeApiServer,
  NOW,
  object,
  withCrds,
} from 'api-readiness-test-support';
import { judge, platformOf } from '../../__testUtils__/judge';
import { planNotices } from '../../history/notifications/notices';
import { signalsOf } from '../../history/notifications/signals';
import { planFor } from '../../verdicts/planFor';
import { kubeconfigTransport } from './kubeconfig';
import { readLiveEstate } from './LiveEstate';

jest.setTimeout(180_000);

describeWith(...KubeApiServer.programs)('health on a live estate', () => {
  let server;
  // The server dates objects by the real clock, so the script's minutes count from it.
  const start = (Date.now() - NOW.getTime()) / 60_000;
  const at = (minute, type, status, reason, message?) =>
    condition(type, status, reason, { message, age: -start - minute });
  const creating = minute => [
    at(minute, 'Synced', 'True', 'ReconcileSuccess'),
    at(minute, 'Ready', 'False', 'Creating'),
  ];
  const ready = minute => [
    at(minute, 'Synced', 'True', 'ReconcileSuccess'),
    at(minute, 'Ready', 'True', 'Available'),
  ];
  const cloud = (kind, conditions?) =>
    object('cloud.example.org/v1', kind, 'team/a', { conditions });
  const pod = (status?) =>
    object('v1', 'Pod', 'team/migrate', {
      spec: { containers: [{ name: 'a', image: 'a' }] },
      status,
    });
  const children = [
    cloud('Network'),
    cloud('Subnet'),
    pod(),
    object('monitoring.coreos.com/v1', 'ServiceMonitor', 'team/a'),
    object('v1', 'ConfigMap', 'team/a'),
  ];
  const stack = (conditions, composed = children) =>
    compose(
      object('platform.example.org/v1beta1', 'GrafanaStack', 'team/a', {
        conditions,
      }),
      composed.map(child => [child]),
    );

  async function look(minute, files = demoFiles(), previous?) {
    const { observation } = await readLiveEstate({
      transport: kubeconfigTransport({
        path: server.kubeconfig,
        context: 'admin',
      }),
      plan: planFor(await platformOf(files)),
    });
    return judge([], {
      files,
      change: () => observation,
      minutesLater: start + minute,
      previous,
    });
  }

  beforeAll(async () => {
    server = await KubeApiServer.start();
    await server.apply([
      object('v1', 'ServiceAccount', 'team/default'),
      ...withCrds([...grafanaEstate(), ...stack(creating(0))]),
    ]);
  });
  afterAll(() => server?.stop());

  it('never calls an ordinary provisioning failing, and sends no notification', async () => {
    const waiting = [
      at(
        1,
        'Synced',
        'False',
        'ReconcileError',
        'cannot resolve references: referenced field was empty',
      ),
    ];
    const finished = {
      phase: 'Succeeded',
      conditions: [at(12, 'Ready', 'False', 'PodCompleted')],
    };
    const script = [
      [1, []],
      [10, [cloud('Network', creating(1)), cloud('Subnet', waiting)]],
      [20, [cloud('Network', ready(12)), pod(finished)]],
      [25, [cloud('Subnet', creating(21))]],
      [90, [cloud('Subnet', ready(26)), stack(ready(26))[0]]],
    ];
    const states = [];
    let seen;
    for (const [minute, changes] of script) {
      await server.apply(changes);
      seen = await look(minute, demoFiles(), seen);
      states.push(...seen.instances.map(({ state }) => state));
      const now = new Date(NOW.getTime() + (start + minute) * 60_000);
      const signals = signalsOf(
        {
          platform: seen.platform,
          statuses: [{ name: 'prod', source: 'live', ...seen }],
          reviews: new Map(),
          proofs: [],
          now,
        },
        '/',
      ).filter(({ key }) => key.includes('grafanastacks'));
      expect(signals).not.toEqual([]);
      expect(planNotices(signals, new Map(), now.getTime(), 0)).toEqual([]);
    }
    expect(states).toEqual([...Array(4).fill('progressing'), 'healthy']);
  });

  it("reads a status that has no subresource, and a ConfigMap's data for a rule", async () => {
    const definition = crd('lights.example.org/v1', 'Lamp', {
      namespaced: true,
    });
    delete definition.spec.versions[0].subresources;
    const lamp = object('lights.example.org/v1', 'Lamp', 'team/a');
    const settings = {
      ...object('v1', 'ConfigMap', 'team/b'),
      data: { done: 'yes' },
    };
    await server.apply([definition, ...stack(ready(0), [lamp, settings])]);
    await server.request(
      'PATCH',
      '/apis/lights.example.org/v1/namespaces/team/lamps/a',
      { status: { phase: 'Failed' } },
      'application/merge-patch+json',
    );
    const health = [
      { apiVersion: 'v1', kind: 'ConfigMap', current: "data.done == 'yes'" },
    ];
    const files = {
      ...demoFiles(),
      'api-readiness.yaml': JSON.stringify({ health }),
    };
    await eventually(async () =>
      expect(
        (await look(0, files)).instances[0].nodes.map(({ state }) => state),
      ).toEqual(['ready', 'error', 'ready']),
    );
  });
});
