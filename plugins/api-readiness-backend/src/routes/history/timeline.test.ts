import {
  demoEstates,
  NOW,
  REPOSITORY_API,
  stopClock,
  withNextRevision,
} from 'api-readiness-test-support';
import { describeOnEachDatabase } from '../../__testUtils__/databases';
import { daysAgo } from '../../state/columns';
import { openStores } from '../../state/openStores';
import { Lab, minuteOf } from '../../__testUtils__/Lab';
import { HistoryService } from './HistoryService';

jest.setTimeout(60_000);

describe('a change on an estate', () => {
  const lab = new Lab();
  beforeAll(() => {
    stopClock(NOW);
  });
  afterAll(async () => {
    await lab.stop();
    jest.useRealTimers();
  });

  it("is an incident's suspect, and is marked once, even if no backend ran", async () => {
    const changes = async () =>
      (await lab.plugin.get(`/timeline?api=${REPOSITORY_API}`)).items[0]
        .changes;
    const estate = demoEstates()['prod-us'];
    await lab.start(estate);
    const [{ suspects }] = (await lab.plugin.get('/incidents')).items;
    expect(suspects).toEqual([
      { ...(await changes())[0], api: REPOSITORY_API },
    ]);

    lab.save(withNextRevision(estate, 'grafana-repository', -5));
    await lab.restart(10);
    await lab.restart();
    expect((await changes()).map(({ to, at }) => [to, minuteOf(at)])).toEqual([
      ['3', 5],
      ['2', -97],
    ]);
    expect((await lab.plugin.get('/incidents')).items).toMatchObject([
      { suspects },
    ]);

    await lab.knex('setup_changes').delete();
    await lab.restart();
    expect(await changes()).toMatchObject([{ id: suspects[0].id }]);
  });
});

describeOnEachDatabase('the timeline', open => {
  const span = (estate, api, age, more = {}) => ({
    estate,
    api,
    from: daysAgo(age),
    verdict: 'usable',
    reason: 'It works.',
    packages: [],
    packageChanges: [],
    ...more,
  });
  const change = (age, more = {}) => ({
    apis: ['api'],
    change: {
      id: `c${age}`,
      type: 'schema',
      name: 'Api',
      from: 'a',
      to: 'b',
      at: daysAgo(age),
      ...more,
    },
  });
  const names = (prefix, length) =>
    Array.from({ length }, (_, index) => `${prefix}${index}`);
  const ages = length => Array.from({ length }, (_, index) => length - index);

  async function start(estates, apis = ['api']) {
    const knex = await open();
    const stores = await openStores({ getClient: async () => knex });
    const state = async () => ({
      platform: { apis: apis.map(id => ({ id })) },
      statuses: estates.map(name => ({ name })),
      now: Date.now(),
    });
    const service = new HistoryService({ state }, stores.history);
    const lanes = async (query = {}) =>
      (await service.listLanes({ limit: 500, ...query })).items;
    return { ...stores, lanes };
  }

  it('has every lane, however much one flaps', async () => {
    const [noisy, ...quiet] = names('e', 20);
    const { history, lanes } = await start([noisy, ...quiet]);
    for (const estate of quiet)
      await history.addSpans([span(estate, 'api', 700)]);
    await history.addSpans(ages(600).map(age => span(noisy, 'api', age)));
    const [first, ...others] = await lanes();
    expect(first.spans).toHaveLength(200);
    expect(first.spans[0].until).toBeUndefined();
    expect(first.hasEarlierSpans).toBe(true);
    expect(others).toMatchObject(
      quiet.map(estate => ({ estate, spans: [{}], hasEarlierSpans: false })),
    );
    expect((await lanes({ days: 7.5 }))[0]).toMatchObject({
      spans: ages(8).map(() => ({})),
      hasEarlierSpans: false,
    });
  });

  it('has a lane for each of 300 APIs', async () => {
    const apis = names('a', 300);
    const { history, lanes } = await start(['prod'], apis);
    await history.addSpans(apis.map(api => span('prod', api, 1)));
    expect(await lanes()).toMatchObject(
      apis.map(api => ({ api, spans: [{}] })),
    );
  });

  it('has the linked change, whatever the period and the limit', async () => {
    const { history, lanes } = await start(['prod']);
    await history.addChanges(
      'prod',
      ages(150).map(age => change(age)),
    );
    const [all] = await lanes({ change: 'c150' });
    expect(all.changes).toHaveLength(101);
    expect(all.changes[100].id).toBe('c150');
    expect(all.hasEarlierChanges).toBe(true);
    const [recent] = await lanes({ change: 'c150', days: 1.5 });
    expect(recent.changes.map(({ id }) => id)).toEqual(['c1', 'c150']);
  });

  it('marks the package changes of old spans, and none twice', async () => {
    const { history, lanes } = await start(['prod']);
    const upgrade = (from, to) => ({ type: 'package', name: 'fn', from, to });
    await history.addSpans([
      span('prod', 'api', 9, { packageChanges: [upgrade('v1', 'v2')] }),
      span('prod', 'api', 2, { packageChanges: [upgrade('v2', 'v3')] }),
    ]);
    await history.addChanges('prod', [change(3, upgrade('v2', 'v3'))]);
    expect((await lanes())[0].changes).toMatchObject([
      { id: 'c3', to: 'v3' },
      upgrade('v1', 'v2'),
    ]);
  });

  it('keeps changes through a rename, until they expire', async () => {
    const { history, formerEstates, lanes } = await start(['old', 'new']);
    await history.addChanges('old', [change(9), change(1)]);
    await formerEstates.rename('old', 'new');
    await history.prune(daysAgo(5));
    expect(await lanes()).toMatchObject([
      { changes: [] },
      { changes: [{ id: 'c1' }] },
    ]);
  });
});
