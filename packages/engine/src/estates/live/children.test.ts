import { setTimeout as sleep } from 'node:timers/promises';
import {
  crd,
  CROSSPLANE_CRDS,
  describeWith,
  erroring,
  eventually,
  KubeApiServer,
  object,
  ready,
  refTo,
  warningEvent,
  withLabels,
} from 'api-readiness-test-support';
import { platformOf } from '../../__testUtils__/judge';
import {
  DISK,
  kiosk,
  kioskCrd,
  kioskXrd,
  render,
  withDisk,
} from '../../__testUtils__/kiosk';
import { reassess } from '../../verdicts/assessEstate';
import { Assessor } from '../../verdicts/Assessor';
import { toSnapshot } from '../snapshots/format';
import { kubeconfigTransport } from './kubeconfig';
import { LiveEstate } from './LiveEstate';
import { MAX_LOOKUPS } from './lookups';
import { TIMING } from './timing';

jest.setTimeout(120_000);

const disk = (id, conditions = ready()) =>
  object(DISK.apiVersion, DISK.kind, id, { conditions });
const labelled = item => withLabels(item, { 'crossplane.io/composite': 'k' });
const parentOf = (name, children) => ({
  ...kiosk(name),
  spec: {
    crossplane: {
      resourceRefs: children.map(child => ({
        ...refTo(child),
        namespace: child.metadata.namespace,
      })),
    },
  },
});

describeWith(...KubeApiServer.programs)('the children of an API', () => {
  const stranger = disk('team/stranger');
  let server;
  let estate;
  let latest;
  /** For each reading, the states of each instance's children. */
  const shown = [];
  /** The requests for Disks, with whether each has been cancelled. */
  const requests = [];
  /** Runs before a Disk is asked for by name. What it returns is the response. */
  let onLookup;

  const expectChildren = (name, states) =>
    eventually(() => expect(shown.at(-1)?.[name]).toEqual(states));
  const statesEverOf = name => new Set(shown.flatMap(one => one[name] ?? []));
  const watches = () =>
    requests
      .filter(({ url, signal }) => url.includes('watch=') && !signal.aborted)
      .map(({ url }) => url.replace(/.*\/v1\/|[?&]watch=.*/g, ''));
  const BY_LABEL = 'disks?labelSelector=crossplane.io/composite';

  beforeAll(async () => {
    server = await KubeApiServer.start();
    await server.apply([
      ...CROSSPLANE_CRDS,
      crd(DISK.apiVersion, DISK.kind, { namespaced: true }),
      kioskCrd({}),
      kioskXrd(),
      withDisk('main'),
      ...render,
      stranger,
      warningEvent(stranger, 'Full', 'the disk is full'),
      labelled(disk('team/a')),
      parentOf('a', [disk('team/a')]),
    ]);
    const real = kubeconfigTransport({
      path: server.kubeconfig,
      context: 'admin',
    });
    async function get(path, options) {
      const url = decodeURIComponent(path);
      if (url.includes('/disks')) requests.push({ url, ...options });
      const isLookup = /disks\?fieldSelector.*limit=/.test(url);
      return (isLookup && (await onLookup?.(url))) || real.get(path, options);
    }
    const platform = await platformOf({
      'xrd.yaml': JSON.stringify(kioskXrd()),
    });
    const assessor = new Assessor('e');
    estate = new LiveEstate({
      transport: { ...real, get },
      plan: { crds: [], rules: [] },
      timing: { ...TIMING, probeInterval: 600_000 },
      async onReading(reading) {
        assessor.receive((latest = reading));
        await reassess(assessor, { platform, now: new Date() });
        shown.push(
          Object.fromEntries(
            assessor.instances.map(({ name, nodes }) => [
              name,
              nodes.slice(1).map(({ state }) => state),
            ]),
          ),
        );
      },
    });
    await expectChildren('a', ['ready']);
  });
  afterEach(() => (onLookup = undefined));
  afterAll(async () => {
    await estate?.stop();
    await server?.stop();
  });

  it('are selected by label, so that a snapshot names nothing else', () => {
    expect(requests.filter(({ url }) => !url.includes(BY_LABEL))).toEqual([]);
    expect(JSON.stringify(toSnapshot(latest.observation))).not.toContain(
      'stranger',
    );
  });

  it('alone have their events cause a reading', async () => {
    const warn = about =>
      server.request(
        'POST',
        '/api/v1/namespaces/team/events',
        warningEvent(about, 'Slow', 'the disk is slow'),
      );
    await warn(stranger);
    // Longer than a batch takes to fill.
    await sleep(500);
    await warn(disk('team/a'));
    await eventually(() =>
      expect(latest.changes.map(({ after }) => after[0].about.name)).toEqual([
        'stranger',
        'a',
      ]),
    );
  });

  it('are followed by name while they have no label, and are missing only once they are gone', async () => {
    const child = disk('team/b');
    const asked = Promise.withResolvers();
    const answer = Promise.withResolvers();
    onLookup = () => {
      asked.resolve();
      return answer.promise;
    };
    await server.apply([child, parentOf('b', [child])]);
    await asked.promise;
    await server.apply([labelled(disk('team/a', erroring('no space')))]);
    answer.resolve();
    await expectChildren('b', ['ready']);
    await expectChildren('a', ['error']);

    await server.apply([disk('team/b', erroring('no space'))]);
    await expectChildren('b', ['error']);
    await server.apply([labelled(child)]);
    await expectChildren('b', ['ready']);
    await eventually(() => expect(watches()).toEqual([BY_LABEL]));
    await server.apply([disk('team/b', erroring('no space'))]);
    await expectChildren('b', ['error']);
    expect(statesEverOf('b')).not.toContain('missing');

    await server.delete([child]);
    await expectChildren('b', ['missing']);
    await server.apply([child]);
    await expectChildren('b', ['ready']);
  });

  it('are unknown, never missing, while a lookup is refused', async () => {
    const child = disk('team/c');
    onLookup = () => ({ status: 403, body: [Buffer.from('{}')] });
    await server.apply([child, parentOf('c', [child])]);
    await expectChildren('c', ['unknown']);
    onLookup = undefined;
    await expectChildren('c', ['ready']);
    expect(statesEverOf('c')).not.toContain('missing');
  });

  it('are missing if no object could have their name', async () => {
    const named = (name, namespace = 'team') => ({
      ...DISK,
      metadata: { name, namespace },
    });
    const odd = [named('a,b=c'), named('..'), named('a/b'), named('a', '../x')];
    await server.apply([parentOf('d', [...odd, disk('team/b')])]);
    await expectChildren('d', [...odd.map(() => 'missing'), 'ready']);
  });

  it.each([
    ['their namespace', () => 'team', 'namespaces/team/disks'],
    ['their whole kind', index => `team-${index}`, 'disks'],
  ])('are found in %s when too many have no label', async (_, at, path) => {
    const absent = Array.from({ length: MAX_LOOKUPS + 1 }, (__, index) =>
      disk(`${at(index)}/absent-${index}`),
    );
    const parent = parentOf('e', [disk('team/b'), ...absent]);
    await server.apply([parent]);
    await expectChildren('e', ['ready', ...absent.map(() => 'missing')]);
    await eventually(() => expect(watches()).toEqual([BY_LABEL, path]));
    expect(latest.observation.items.map(({ name }) => name)).not.toContain(
      'stranger',
    );

    await server.delete([parent]);
    await eventually(() => expect(watches()).not.toContain(path));
    await expectChildren('e', undefined);
    expect(statesEverOf('c')).not.toContain('missing');
  });
});
