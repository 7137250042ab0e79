import fs from 'node:fs';
import { createServiceFactory } from '@backstage/backend-plugin-api';
import { mockCredentials } from '@backstage/backend-test-utils';
import { notificationService } from '@backstage/plugin-notifications-node';
import {
  CONNECTION_API,
  dataEstate,
  DEMO_PLATFORM,
  grafanaEstate,
  listOf,
  suiteScratch,
} from 'api-readiness-test-support';
import { startPlugin } from '../../__testUtils__/backend';
import { describeOnEachDatabase } from '../../__testUtils__/databases';
import { FormerEstateStore } from '../../state/upkeep/FormerEstateStore';

jest.setTimeout(60_000);

const URL = `/apis/${CONNECTION_API}/watches`;
const TASK = 'api-readiness-notifications';
const scratch = suiteScratch();

describeOnEachDatabase('telling a user when an API works', open => {
  let knex;
  let snapshot;
  let plugins;
  let told;
  let isDown;
  let saves;

  async function start(estate = {}, notifications = {}) {
    async function send({ recipients, payload }) {
      if (!payload.scope.startsWith('watch:')) return;
      if (isDown) throw new Error('Unavailable');
      told.push(`${recipients.entityRef}: ${payload.title}`);
    }
    const plugin = await startPlugin(
      {
        repositories: [{ path: DEMO_PLATFORM }],
        estates: [{ name: 'lab', snapshot, ...estate }],
        notifications: { settle: '0s', ...notifications },
      },
      {
        knex,
        features: [
          createServiceFactory({
            service: notificationService,
            deps: {},
            factory: () => ({ send }),
          }),
        ],
      },
    );
    plugins.push(plugin);
    await plugin.sync();
    return plugin;
  }

  function save(text: string) {
    const time = new Date(Date.now() - 60_000 + 1000 * saves++);
    fs.writeFileSync(snapshot, text);
    fs.utimesSync(snapshot, time, time);
  }

  const watch = (plugin, user: string, watching = true) =>
    plugin
      .call('post', URL)
      .set('Authorization', mockCredentials.user.header(`user:default/${user}`))
      .send({ estate: 'lab', watching });

  beforeEach(async () => {
    [knex, plugins, told, isDown, saves] = [await open(), [], [], false, 0];
    snapshot = `${scratch.folder()}/lab.json`;
    save(listOf(dataEstate('postgres-database')));
  });
  afterEach(() => Promise.all(plugins.map(({ backend }) => backend.stop())));

  it('tells each user once, across a restart, an outage and two replicas', async () => {
    const first = await start();
    for (const user of ['mock', 'mock', 'leaver'])
      await watch(first, user).expect(200, { enabled: true, estates: ['lab'] });
    await watch(first, 'leaver', false).expect(200, {
      enabled: true,
      estates: [],
    });
    await plugins.pop().backend.stop();

    const plugin = await start();
    const verdict = async () =>
      (await plugin.get(`/apis/${CONNECTION_API}`)).estates.lab.verdict;
    save('{ not a snapshot');
    await plugin.sync();
    expect([await verdict(), told]).toEqual(['unknown', []]);

    isDown = true;
    save(listOf(grafanaEstate()));
    await plugin.sync();
    const other = await start();
    expect([await verdict(), told]).toEqual(['unproven', []]);

    isDown = false;
    await Promise.all([plugin.run(TASK), other.run(TASK)]);
    await plugin.sync();
    expect(told).toEqual([
      'user:default/mock: You can now request GrafanaProvisioningConnection on lab',
    ]);
    expect((await plugin.get(URL)).estates).toEqual([]);
    await watch(plugin, 'mock').expect(409);
  });

  it('waits until the change has lasted', async () => {
    const plugin = await start({}, { settle: '1h' });
    await watch(plugin, 'mock').expect(200);
    save(listOf(grafanaEstate()));
    await plugin.sync();
    expect(told).toEqual([]);
    await knex('watches').decrement('requestable_since', 2 * 3_600_000);
    await plugin.run(TASK);
    expect(told).toHaveLength(1);
  });

  it('follows a renamed estate, and forgets one that has gone', async () => {
    await watch(await start(), 'mock').expect(200);
    await plugins.pop().backend.stop();
    const plugin = await start({ name: 'test', formerNames: ['lab'] });
    expect((await plugin.get(URL)).estates).toEqual(['test']);

    await knex('estates').delete();
    await new FormerEstateStore(knex).prune(new Date(0).toISOString());
    expect(await knex('watches')).toEqual([]);
  });

  it('refuses a service, and everyone while notifications are off', async () => {
    const plugin = await start({}, { enabled: false });
    expect(await plugin.get(URL)).toEqual({ enabled: false, estates: [] });
    await watch(plugin, 'mock').expect(409);
    await plugin
      .call('get', URL)
      .set('Authorization', mockCredentials.service.header())
      .expect(403);
  });
});
