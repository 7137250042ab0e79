import { CONNECTION_API, suiteScratch } from 'api-readiness-test-support';
import { describeOnEachDatabase } from '../../__testUtils__/databases';
import {
  platformWith,
  SimulatedEstate,
} from '../../__testUtils__/SimulatedEstate';
import { loadStatus } from '../../__testUtils__/status';
import { MIGRATIONS } from '../../state/openStores';

const scratch = suiteScratch();
const [HOUR, DAY] = [3600, 86_400];

describeOnEachDatabase('daily totals', open => {
  async function start(options = {}, knex?) {
    const estate = await SimulatedEstate.start(
      knex ?? (await open()),
      scratch,
      options,
    );
    await estate.read();
    return estate;
  }
  async function request(
    estate,
    name: string,
    seconds: number,
    state = 'creating',
  ) {
    await estate.set(name, state);
    estate.wait(seconds);
    await estate.read();
    await estate.set(name, 'ready');
  }
  const recordOf = async estate =>
    (await loadStatus(estate.stores, estate.name)).assessment.apis[
      CONNECTION_API
    ].record;

  it('do not take the instances that were there already for requests', async () => {
    const estate = await SimulatedEstate.start(await open(), scratch);
    estate.put('old', 'creating');
    estate.wait(HOUR);
    await estate.read();
    estate.wait(10);
    await estate.set('old', 'ready');
    expect(await estate.figures()).toMatchObject({
      instances: 1,
      requests: { made: 0, worked: 0 },
      timeToReady: undefined,
    });
  });

  it('time nothing on a snapshot', async () => {
    const estate = await start({ source: 'snapshot' });
    await request(estate, 'a', 45);
    expect(await estate.figures()).toMatchObject({
      requests: { made: 1, worked: 1 },
      timeToReady: undefined,
    });
  });

  it('give the verdict a record, and report what misses an objective on enough samples', async () => {
    const estate = await start({
      entry: 'objectives: { requestable: 99, worked: 90, readyMinutes: 2 }',
    });
    const misses = async () =>
      (await (await estate.reports()).misses()).get(CONNECTION_API);
    await request(estate, 'slow', 304, 'create failed: no');
    for (const name of ['a', 'b', 'c']) await request(estate, name, 40);
    expect(await misses()).toEqual([]);
    await request(estate, 'd', 50);
    expect((await misses()).map(({ message }) => message)).toEqual([
      '4 of 5 requests worked (80%), and the objective is 90%.',
      'The 95th percentile of its time to ready was 5 minutes, and the objective is 2.',
    ]);
    await estate.handOver();
    await estate.read();
    expect(await recordOf(estate)).toEqual({
      requests: 5,
      worked: 4,
      timeToReady: { samples: 5, p50: 40, p95: 300 },
    });
  });

  it('keep a mistake apart when an outage then hides its error', async () => {
    const estate = await start();
    for (const error of [
      'pods "a" is forbidden: exceeded quota: compute',
      'dial tcp 10.0.0.7:5432: connect: connection refused',
    ]) {
      estate.put('a', `create failed: ${error}`);
      estate.wait(130);
      await estate.read();
    }
    expect((await estate.figures()).requests).toMatchObject({
      mistakes: 1,
      failed: 0,
    });
  });

  it('blame the platform once enough requests are refused alike', async () => {
    const estate = await start();
    await estate.set('fine', 'ready');
    const counts = [];
    for (const name of ['alpha', 'bravo', 'charlie']) {
      estate.wait(10);
      estate.put(name, `create failed: the key "key-${name}" is refused`);
      estate.wait(130);
      await estate.read();
      const { mistakes, failed } = (await estate.figures()).requests;
      counts.push([mistakes, failed]);
    }
    expect(counts).toEqual([
      [1, 0],
      [2, 0],
      [0, 3],
    ]);
    expect(await recordOf(estate)).toMatchObject({ requests: 4, worked: 1 });
  });

  it('count the time since the last backend stopped as unknown', async () => {
    const estate = await start();
    estate.wait(HOUR);
    await estate.read();
    estate.time += 3 * DAY;
    expect((await estate.figures()).time).toEqual({
      requestable: HOUR,
      blocked: 0,
      unknown: 3 * DAY,
    });
    expect(await estate.figures({ days: 1 })).toMatchObject({
      requestable: undefined,
      instances: undefined,
    });
  });

  it('begin from the timeline and the times that an earlier release stored', async () => {
    const knex = await open();
    const estate = await start({}, knex);
    estate.wait(3 * HOUR);
    estate.platform = await platformWith('unusable: Down.');
    await estate.read();
    estate.wait(HOUR);
    await estate.read();
    await knex.migrate.down({
      directory: MIGRATIONS,
      name: '20270103014500_daily_totals.js',
    });
    await knex('ready_times').insert({
      instance: 'a',
      estate: 'prod',
      api: CONNECTION_API,
      ready_at: '2026-09-01',
      seconds: 123,
    });
    await knex.migrate.up({
      directory: MIGRATIONS,
      name: '20270103014500_daily_totals.js',
    });
    await estate.handOver();
    await estate.read();
    expect((await estate.figures()).requestable).toBe(75);
    expect((await recordOf(estate)).timeToReady.p50).toBe(120);
  });

  it.each([false, true])(
    'follow a rename (read already: %s)',
    async wasRead => {
      const knex = await open();
      const old = await start({ name: 'old' }, knex);
      await request(old, 'a', 60);
      const options = { name: 'new', time: old.time };
      const first = wasRead && (await start(options, knex));
      await old.stores.formerEstates.rename('old', 'new');
      const renamed = first || (await start(options, knex));
      if (wasRead) await renamed.handOver();
      await request(renamed, 'b', 30);
      expect(await renamed.figures()).toMatchObject({
        time: { requestable: 90, unknown: 0 },
        requests: { made: 2, worked: 2 },
        instances: 1,
      });
    },
  );

  it('take back the jump of a fast clock, and keep what was counted', async () => {
    const estate = await start();
    estate.wait(HOUR);
    await estate.read();
    const { time } = estate;
    estate.time += 400 * DAY;
    await request(estate, 'a', 0);
    estate.objects.clear();
    estate.time = time;
    await estate.handOver();
    await estate.read();
    await request(estate, 'b', 60);
    expect(await estate.figures()).toMatchObject({
      time: { requestable: HOUR + 60, unknown: 0 },
      requests: { made: 2, worked: 2 },
    });
  });

  it('lose only its own day to a damaged row', async () => {
    const knex = await open();
    const estate = await start({}, knex);
    await request(estate, 'a', 60);
    estate.wait(DAY);
    await request(estate, 'b', 60);
    await knex('daily_totals')
      .where({ day: '2026-09-29' })
      .update({ body: '{' });
    expect((await estate.figures()).requests.worked).toBe(1);
  });
});
