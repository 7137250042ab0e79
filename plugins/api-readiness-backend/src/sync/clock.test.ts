import { mockServices } from '@backstage/backend-test-utils';
import {
  CONNECTION_API,
  grafanaEstate,
  NOW,
  stopClock,
  stopDatabaseClock,
} from 'api-readiness-test-support';
import { describeOnEachDatabase } from '../__testUtils__/databases';
import {
  failing,
  healthy,
  KIND,
  Lab,
  minuteOf,
  timeAt,
} from '../__testUtils__/Lab';
import { readSettings } from '../config/settings';
import { openStores } from '../state/openStores';
import { ReadinessReader } from '../state/ReadinessReader';
import { RequestStore } from '../state/RequestStore';
import { RUNS_TO_TRUST } from '../state/trustedTime';

jest.setTimeout(180_000);

const DAY = 24 * 60;
const usable = [...grafanaEstate(), ...healthy];
const degraded = [...usable, ...failing('quota')];

describeOnEachDatabase('a wrong clock', open => {
  let lab: Lab;
  const crashed: Lab['plugin'][] = [];
  async function setClock(minute: number) {
    jest.setSystemTime(timeAt(minute));
    await stopDatabaseClock(lab.knex);
  }
  async function become(minute: number, objects) {
    await setClock(minute);
    lab.save(objects);
    await lab.plugin.sync();
  }
  const verdict = async () =>
    (await lab.plugin.get(`/apis/${CONNECTION_API}`)).estates.lab.verdict;
  /** In whole minutes, since PostgreSQL's time runs on between heartbeats. */
  const timeline = async () =>
    (await lab.timeline()).map(span => span.replace(/\.\d+/g, ''));
  const stores = () => openStores({ getClient: async () => lab.knex });

  beforeEach(async () => {
    stopClock(NOW);
    lab = new Lab(await open());
    await setClock(0);
  });
  afterEach(async () => {
    for (const { backend } of crashed.splice(0)) await backend.stop();
    await lab.stop();
    jest.useRealTimers();
  });

  it('that was an hour fast at a crash delays no takeover, verdict or notification', async () => {
    await setClock(60);
    await lab.start(usable);
    await become(61, degraded);
    await become(62, usable);
    lab.told();
    crashed.push(lab.plugin);

    await setClock(3);

    await lab.start(degraded);
    expect(await verdict()).toBe('degraded');
    expect(lab.told()).toEqual([
      `group:default/observability: ${KIND} is degraded on lab`,
    ]);
    expect(await timeline()).toEqual([
      'usable 3-3',
      'degraded 3-3',
      'usable 3-3',
      'degraded 3-',
    ]);
    const times = (await lab.failures()).flatMap(({ firstSeen, lastSeen }) => [
      firstSeen,
      lastSeen,
    ]);
    expect([...new Set(times.map(time => Math.floor(minuteOf(time))))]).toEqual(
      [3],
    );
    expect(await lab.knex('replicas')).toHaveLength(1);
    expect(lab.plugin.scheduler.cancelTask).toHaveBeenCalledWith(
      'api-readiness-notifications',
    );
  });

  it('makes no verdict from the future fresh', async () => {
    await setClock(60);
    await lab.start(usable);
    await setClock(0);

    const reader = new ReadinessReader(
      readSettings(
        mockServices.rootConfig({
          data: {
            apiReadiness: {
              repositories: [{ path: lab.repository }],
              estates: [{ name: 'lab', snapshot: lab.snapshot }],
            },
          },
        }),
      ),
      await stores(),
    );
    expect((await reader.state()).statuses[0].error?.message).toBe(
      'No backend has read it in the last two minutes.',
    );
  });

  it('that jumps 91 days ahead for a minute deletes nothing', async () => {
    await lab.start(degraded);
    await become(1, usable);
    const { leases, repositories } = await stores();
    const newer = { estate: 'of a newer config', holder: 'other' };
    await leases.take(newer);
    await repositories.saveRead('of a newer config', Date.now());
    const prune = jest.spyOn(RequestStore.prototype, 'prune');

    await become(91 * DAY, usable);
    expect(Math.round(minuteOf(prune.mock.calls[0][0]))).toBe(1 - 90 * DAY);
    prune.mockRestore();
    await become(2, usable);
    await become(3, degraded);
    expect(await timeline()).toEqual([
      'degraded 0-1',
      'usable 1-1',
      'unknown 1-2',
      'usable 2-3',
      'degraded 3-',
    ]);
    expect(await lab.failures()).toMatchObject([
      { firstSeen: NOW.toISOString() },
    ]);
    expect([
      await leases.renew([newer]),
      (await repositories.heads()).length,
    ]).toEqual([[newer], 2]);
    expect(lab.plugin.scheduler.triggerTask).toHaveBeenCalledWith(
      'api-readiness-retention',
    );
  });

  it('is trusted by the retention once it has lasted', async () => {
    await lab.start(degraded);
    await become(1, usable);
    await become(92 * DAY, usable);
    expect(await lab.failures()).toHaveLength(1);
    await lab.knex('trusted_time').update({ runs: RUNS_TO_TRUST - 1 });
    await become(92 * DAY + 1, usable);
    expect(await lab.failures()).toEqual([]);
  });

  it('that falls years behind changes no history', async () => {
    await lab.start(degraded);
    await become(1, usable);
    await become(-3000 * DAY, usable);
    await become(2, usable);
    expect((await timeline())[0]).toBe('degraded 0-1');
  });

  it("of one replica is not PostgreSQL's", async () => {
    jest.setSystemTime(timeAt(60));
    await lab.start(usable);
    const [{ lease_until: until }] = await lab.knex('estates');
    const minute = lab.knex.client.dialect === 'postgresql' ? 0 : 60;
    expect(Number(until)).toBe(timeAt(minute + 0.5).getTime());
    expect([await verdict(), await timeline()]).toEqual([
      'usable',
      [`usable ${minute}-`],
    ]);
  });
});
