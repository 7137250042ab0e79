import {
  grant,
  object,
  ready,
  serviceAccount,
  webService,
  webServiceApi,
} from 'api-readiness-test-support';
import { judge } from '../../__testUtils__/judge';
import {
  composition,
  kiosk,
  KIOSK,
  kioskXrd,
  render,
} from '../../__testUtils__/kiosk';
import { deployment, podOf, waiting } from '../../__testUtils__/workloads';
import { fromSnapshot, toSnapshot } from '../../estates/snapshots/format';
import { withMistakes } from '../mistakes';

const files = { 'api-readiness.yaml': 'version: 1' };
const api = [...render, kioskXrd(), composition('main'), kiosk('old')];
const judged = (objects, options = {}) =>
  judge([...api, ...objects], { files, ...options });
const verdictOf = async (objects, options = {}) =>
  (await judged(objects, options)).cell('Kiosk').verdict;

const labels = { app: 'crossplane' };
const crossplane = (options = {}) =>
  deployment('control/core', { labels, account: 'core', ...options });
const lookAlike = (options = {}) =>
  deployment('team/core', { labels, account: 'core', ...options });
const rbac = grant('crossplane', serviceAccount('control/core'), [
  { apiGroups: ['*'], resources: ['*'], verbs: ['*'] },
]);
const down = crossplane({ downFor: 3 });

describe("a controller's Deployment", () => {
  it.each([
    ['runs', {}, 'usable'],
    ['is restarting', { downFor: 1 }, 'usable'],
    ['has been down for three minutes', { downFor: 3 }, 'blocked'],
    [
      'has only now lost the last of its replicas',
      { replicas: 2, downFor: 60, writtenAgo: 1 },
      'usable',
    ],
    ['was just scaled to zero', { replicas: 0, writtenAgo: 1 }, 'usable'],
    ['stays at zero', { replicas: 0, writtenAgo: 3 }, 'blocked'],
    ['is at zero, with no date', { replicas: 0 }, 'blocked'],
  ])('that %s', async (_, options, verdict) => {
    expect(await verdictOf([crossplane(options)])).toBe(verdict);
  });

  it("says why, and keeps the Pod's message to the details", async () => {
    const pod = podOf(down, waiting('ImagePullBackOff', 'no such tag'));
    const cell = (await judged([down, pod])).cell('Kiosk');
    expect(cell.reason).toBe(
      'Crossplane is not running, so no request is acted on. Its Deployment has no ready Pod (ImagePullBackOff).',
    );
    expect(cell.findings[0]).toMatchObject({
      code: 'controller-down',
      actor: 'platform',
      details: [{ error: 'no such tag' }],
    });
  });

  it.each([
    [
      "a tenant's, where RBAC tells",
      [...rbac, lookAlike({ downFor: 9 })],
      'usable',
    ],
    ["beside a tenant's that works", [...rbac, down, lookAlike()], 'blocked'],
    ['beside any that works, without RBAC', [down, lookAlike()], 'usable'],
    [
      'without the labels',
      [crossplane({ downFor: 9, labels: { app: 'crossplane-rbac-manager' } })],
      'usable',
    ],
  ])('that is down, and is %s', async (_, objects, verdict) => {
    expect(await verdictOf(objects)).toBe(verdict);
  });

  it('blocks through an attempt at a repair, until a replica is ready', async () => {
    const previous = await judged([down]);
    expect(await verdictOf([crossplane({ downFor: 0 })], { previous })).toBe(
      'blocked',
    );
    expect(await verdictOf([crossplane()], { previous })).toBe('usable');
  });

  it('is kept in our own snapshot', async () => {
    const change = seen =>
      fromSnapshot(
        JSON.parse(
          JSON.stringify(
            toSnapshot({ ...seen, items: withMistakes(seen.items, []) }),
          ),
        ),
      );
    const pod = podOf(down, waiting('CrashLoopBackOff'));
    const { cell, observation } = await judged([down, pod], { change });
    expect(cell('Kiosk').reason).toContain('(CrashLoopBackOff)');
    expect(JSON.stringify(observation)).not.toContain('run=core');
  });

  it("blocks only its own framework's APIs, in one incident", async () => {
    const booths = JSON.parse(
      JSON.stringify([kioskXrd(), composition('kiosk')])
        .replaceAll('Kiosk', 'Booth')
        .replaceAll('kiosk', 'booth'),
    );
    const kro = [...webServiceApi(), ...webService('team/web')];
    const { assessment, cell } = await judged([down, ...booths, ...kro]);
    expect(cell('WebService').verdict).toBe('usable');
    expect(assessment.incidents).toMatchObject([
      {
        id: cell('Booth').findings[0].incident,
        apis: ['booths.fair.example.org', 'kiosks.fair.example.org'],
        instances: 0,
        actor: 'platform',
        details: [{ summary: 'The Deployment control/core has no ready Pod' }],
      },
    ]);

    const stopped = deployment('graphs/kro', {
      labels: { 'app.kubernetes.io/name': 'kro' },
      replicas: 0,
    });
    const other = await judged([stopped, ...kro]);
    expect(other.cell('WebService').reason).toMatch(/^kro is not running/);
    expect(other.cell('Kiosk').verdict).toBe('usable');
  });
});

describe('an instance without a status', () => {
  const request = (age, more = {}) =>
    object(KIOSK, 'Kiosk', `team/aged-${age}`, { age, ...more });
  const paused = { annotations: { 'crossplane.io/paused': 'true' } };
  const resourceRefs = [{ apiVersion: 'v1', kind: 'Secret', name: 'made' }];

  it.each([
    ['is a minute old', [request(1)], 'usable'],
    ['is three minutes old', [request(3)], 'blocked'],
    ['is followed by one as idle', [request(3), request(1)], 'blocked'],
    [
      'is followed by one that works',
      [request(3), request(1, { conditions: ready(1) })],
      'usable',
    ],
    ['is paused', [request(3, { metadata: paused })], 'usable'],
    [
      'has children',
      [request(3, { spec: { crossplane: { resourceRefs } } })],
      'usable',
    ],
  ])('that %s', async (_, objects, verdict) => {
    expect(await verdictOf(objects)).toBe(verdict);
  });

  it('is not told again beside a Deployment that is down', async () => {
    const { findings } = (await judged([down, request(3)])).cell('Kiosk');
    expect(findings.map(({ causeId }) => causeId)).toEqual([
      'controller-not-running',
    ]);
  });
});
