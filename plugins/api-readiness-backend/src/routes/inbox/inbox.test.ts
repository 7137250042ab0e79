import fs from 'node:fs';
import { createServiceFactory } from '@backstage/backend-plugin-api';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { notificationService } from '@backstage/plugin-notifications-node';
import {
  creating,
  DEMO_PLATFORM,
  erroring,
  grafanaEstate,
  listOf,
  NO_PROVIDER_CONFIG,
  repository,
  REPOSITORY_API,
  suiteScratch,
} from 'api-readiness-test-support';
import { memberOf, startPlugin } from '../../__testUtils__/backend';
import { describeOnEachDatabase } from '../../__testUtils__/databases';
import { openStores } from '../../state/openStores';
import { ReportService } from '../report/ReportService';

jest.setTimeout(60_000);

const TASK = 'api-readiness-notifications';
const INCIDENT = 'GrafanaProvisioningRepository is failing on lab';
const DAY = 24 * 60 * 60_000;
const scratch = suiteScratch();

const estateWith = (tree = {}) =>
  listOf([
    ...grafanaEstate(),
    ...['payroll/one', 'payroll/two'].flatMap(id => repository(id, 300, tree)),
  ]);
const WELL = estateWith();
const FAILING = estateWith({
  root: creating(60),
  child: erroring(NO_PROVIDER_CONFIG, 60),
});

describeOnEachDatabase("an owner's inbox", open => {
  let knex;
  let snapshot;
  let plugins;
  let told;
  let isDown;
  let saves;

  async function start(estate = {}, notifications = {}) {
    async function send({ recipients, payload }) {
      if (!payload.scope.startsWith('inbox:')) return;
      if (isDown) throw new Error('Unavailable');
      told.push({ to: recipients.entityRef, ...payload });
    }
    const plugin = await startPlugin(
      {
        repositories: [{ path: DEMO_PLATFORM }],
        estates: [{ name: 'lab', snapshot, ...estate }],
        notifications,
      },
      {
        knex,
        features: [
          memberOf(['group:default/observability']),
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

  async function become(text: string) {
    const time = new Date(Date.now() - 60_000 + 1000 * saves++);
    fs.writeFileSync(snapshot, text);
    fs.utimesSync(snapshot, time, time);
    await plugins.at(-1)?.sync();
  }

  const post = (path: string, body = {}) =>
    plugins.at(-1).call('post', `/inbox/${path}`).send(body);
  const stop = () =>
    Promise.all(plugins.splice(0).map(({ backend }) => backend.stop()));
  const titlesOf = ({ items }) =>
    items.filter(({ type }) => type !== 'review').map(({ title }) => title);

  beforeEach(async () => {
    [knex, plugins, told, isDown, saves] = [await open(), [], [], false, 0];
    snapshot = `${scratch.folder()}/lab.json`;
    await become(WELL);
  });
  afterEach(stop);

  it('follows its causes, and keeps what each user saw across a restart and a rename', async () => {
    let plugin = await start();
    const first = await plugin.get('/inbox');
    expect([titlesOf(first), first.changes]).toEqual([[], undefined]);
    expect(first.items.map(({ review }) => review)).toEqual(
      (await plugin.get('/reviews')).items.map(({ id }) => id),
    );
    await post('looks').expect(200);

    await become(FAILING);
    await post('looks').expect(200);
    expect(await plugin.get('/inbox?limit=1')).toMatchObject({
      items: [{ title: INCIDENT, isNew: true, incident: { instances: 2 } }],
      total: first.total + 1,
      changes: { added: 1, resolved: [] },
    });
    const other = await plugin
      .call('get', '/inbox')
      .set('Authorization', mockCredentials.user.header('user:default/other'));
    expect(other.body.changes).toBeUndefined();
    await post('looks', { clear: true }).expect(200);

    await stop();
    await become('{ not a snapshot');
    plugin = await start({ name: 'test', formerNames: ['lab'] });
    expect(await plugin.get('/inbox?limit=1')).toMatchObject({
      items: [{ type: 'unknown', estates: ['test'] }],
      changes: { resolved: [] },
    });
    await become(WELL);
    expect((await plugin.get('/inbox')).changes).toMatchObject({
      added: 0,
      resolved: [{ title: INCIDENT }],
    });
  });

  it("lists a request's pull request while it is open", async () => {
    const plugin = await start();
    const stores = await openStores(mockServices.database({ knex }));
    const requestedAt = new Date().toISOString();
    const url = 'https://git.example.org/pull/7';
    const put = state =>
      stores.pullRequests.put(
        { id: 'p', source: 'estate lab', state, requestedAt, url, number: 7 },
        Date.now() + DAY,
      );
    await put('open');
    await stores.requests.add(
      {
        id: 'r',
        requester: 'user:default/tenant',
        operation: 'create',
        api: REPOSITORY_API,
        estate: 'lab',
        kind: 'Repository',
        namespace: 'payroll',
        name: 'three',
        file: 'three.yaml',
        requestedAt,
      },
      'p',
    );
    expect((await plugin.get('/inbox')).items[0]).toMatchObject({
      type: 'pull-request',
      message: expect.stringContaining('payroll/three'),
      url,
    });
    await put('closed');
    expect(titlesOf(await plugin.get('/inbox'))).toEqual([]);
  });

  it("lists the report's misses", async () => {
    const miss = { objective: 'worked', estate: 'lab', message: 'Missed.' };
    const misses = jest
      .spyOn(ReportService.prototype, 'misses')
      .mockResolvedValue(new Map([[REPOSITORY_API, [miss]]]));
    const inbox = await (await start()).get('/inbox');
    misses.mockRestore();
    expect(titlesOf(inbox)).toEqual([
      'GrafanaProvisioningRepository missed an objective on lab',
    ]);
  });

  it('is sent once a week, across a restart, an outage and two replicas', async () => {
    await start();
    await post('weekly', { weekly: true }).expect(200);
    await become(FAILING);
    await stop();
    const replicas = [await start(), await start()];
    const run = () => Promise.all(replicas.map(one => one.run(TASK)));
    const passWeek = () => knex('weekly_inboxes').decrement('due_at', 7 * DAY);
    expect([told, (await replicas[0].get('/inbox')).weekly]).toEqual([
      [],
      true,
    ]);

    await passWeek();
    isDown = true;
    await run();
    isDown = false;
    await run();
    await run();
    expect(told).toMatchObject([
      {
        to: ['user:default/mock'],
        description: expect.stringContaining(`1 new. ${INCIDENT}.`),
        link: '/api-readiness/inbox',
      },
    ]);
    expect(JSON.stringify(told)).not.toMatch(/payroll|ProviderConfig/);

    await post('weekly', { weekly: false }).expect(200);
    await passWeek();
    await run();
    expect(told).toHaveLength(1);
  });

  it('forgets a user after a year, and refuses what cannot be sent', async () => {
    await start();
    await post('weekly', { weekly: true }).expect(200);
    const { inboxes } = await openStores(mockServices.database({ knex }));
    const keptAfter = async days => {
      await inboxes.prune(Date.now() + days * DAY);
      return inboxes.isWeekly('user:default/mock');
    };
    expect([await keptAfter(364), await keptAfter(366)]).toEqual([true, false]);

    const plugin = await start({}, { enabled: false });
    expect((await plugin.get('/inbox')).weekly).toBeUndefined();
    await post('weekly', { weekly: true }).expect(409);
    await post('looks')
      .set('Authorization', mockCredentials.service.header())
      .expect(403);
  });
});
