import { NOW } from 'api-readiness-test-support';
import { application, trackedEstate } from '../../__testUtils__/gitOps';
import { judge } from '../../__testUtils__/judge';
import { fromSnapshot, toSnapshot } from '../../estates/snapshots/format';
import { atOnce } from '../../util/runtime/timeSlices';
import { Assessor } from '../../verdicts/Assessor';
import { estateAsHub, hubReadingOf } from './hubs';

const FUNCTION = {
  group: 'pkg.crossplane.io',
  kind: 'Function',
  name: 'function-grafana',
};
const TRACKED = {
  annotations: {
    'argocd.argoproj.io/tracking-id':
      'app:pkg.crossplane.io/Function:/function-grafana',
  },
};
const SERVER = 'https://prod.example.org';
const requestsUrl = 'https://git.example.org/org/platform';

const to = (destination, id?, spec?) =>
  application({ resources: [FUNCTION] }, { destination, ...spec }, id);
const readingOf = async objects => hubReadingOf(await judge(objects));
const hubOf = async (...objects) => ({
  name: 'hub',
  ...(await readingOf(objects)),
  asOf: undefined,
});
const deliveryIn = ({ packages }) =>
  packages.find(({ name }) => name === FUNCTION.name).delivery;
const assess = (input, objects = [], metadata = {}) =>
  judge([...trackedEstate(metadata), ...objects], {
    input: { ...input, requestsUrl },
    change: seen => ({ ...seen, server: SERVER }),
  });

describe('an Application on a hub', () => {
  it.each([
    [{ name: 'prod' }, [], true],
    [{ server: 'https://PROD.example.org:443/' }, [], true],
    [{ name: 'eu-1' }, ['eu-1'], true],
    [{ name: 'eu-1' }, [], false],
    [{ server: 'https://prod.example.org:6443' }, [], false],
    [{ server: 'https://kubernetes.default.svc' }, [], false],
  ])(
    'with the destination %j, given %j',
    async (destination, destinations, isOwn) => {
      const hubs = [
        await hubOf(to(destination), to({ name: 'lab' }, 'argocd/lab')),
      ];
      const { assessment } = await assess({ hubs, destinations });
      const { hub, name } = deliveryIn(assessment) ?? {};
      expect({ hub, name }).toEqual(isOwn ? { hub: 'hub', name: 'app' } : {});
      expect(assessment.requestDeliveries.folders).toHaveLength(isOwn ? 1 : 0);
    },
  );

  it('is not seen, and never absent, while the hub cannot be read', async () => {
    const hubs = [{ name: 'hub', ...hubReadingOf({ error: {} }) }];
    const { assessment, cell } = await assess({ hubs }, [
      application({}, {}, 'argocd/other'),
    ]);
    expect(assessment.requestDeliveries.isComplete).toBe(false);
    expect(cell('GrafanaProvisioningConnection').findings[1].message).toContain(
      'the Application objects on hub could not be read',
    );
  });

  it('counts once if the hub is the estate itself', async () => {
    const app = to({ name: 'prod' });
    const hubs = [{ ...(await hubOf(app)), server: SERVER }];
    const { assessment } = await assess({ hubs }, [app]);
    expect(deliveryIn(assessment)).toMatchObject({
      name: 'app',
      hub: undefined,
    });
  });
});

describe("an Application with a destination of another name than the estate's", () => {
  const objects = [
    to({ name: 'far' }),
    application({}, { destination: { name: 'far' } }, 'argocd/requests'),
  ];

  it('places that destination here if an object here names it', async () => {
    const { assessment } = await assess({}, objects, TRACKED);
    expect(deliveryIn(assessment).name).toBe('app');
    expect(assessment.requestDeliveries.folders).toHaveLength(2);
  });

  it.each([
    ['no object here names it', {}, []],
    [
      'only a label that others set names it',
      { labels: { 'app.kubernetes.io/instance': 'app' } },
      [],
    ],
    [
      'that is another estate',
      TRACKED,
      [estateAsHub('far', [], { deliverers: [] })],
    ],
  ])('does not count for its host if %s', async (_, metadata, hubs) => {
    const { assessment } = await assess({ hubs }, objects, metadata);
    expect(deliveryIn(assessment)).toBeUndefined();
    expect(assessment.requestDeliveries.folders).toEqual([]);
  });
});

it('judges again when a hub changes, and when a rollout becomes overdue', async () => {
  const { observation, platform } = await assess({});
  const assessor = new Assessor('prod');
  const stateAfter = (minutes, hubs) => {
    const now = new Date(NOW.getTime() + minutes * 60_000);
    assessor.receive({
      observation: { ...observation, observedAt: now.toISOString() },
      isPartial: true,
    });
    return deliveryIn(atOnce(assessor.assess({ platform, now, hubs })))?.state;
  };
  const hubs = [
    await hubOf(
      to({ name: 'prod' }, undefined, { syncPolicy: { automated: {} } }),
    ),
  ];
  expect([
    stateAfter(0, []),
    stateAfter(1, hubs),
    stateAfter(30, hubs),
    stateAfter(31, hubs),
  ]).toEqual([undefined, 'under-way', 'under-way', 'overdue']);
});

it("keeps an estate's server in its snapshot", async () => {
  const { observation } = await assess({});
  expect(fromSnapshot(toSnapshot(observation)).server).toBe(SERVER);
});
