import {
  connection,
  CONNECTION_API,
  grafanaEstate,
  GrafanaHost,
  listOf,
  plantedKey,
  repository,
  REPOSITORY_API,
  suiteScratch,
} from 'api-readiness-test-support';
import { DEMO, startPlugin } from '../__testUtils__/backend';

const scratch = suiteScratch();
const HOUR = 3_600_000;
const healthy = { healthy: true, checked: 1 };

/** Gives a tree's managed resource the fields that name it in Grafana. */
function named(tree, uid, spec = {}) {
  const managed = tree.at(-1);
  return [
    ...tree.slice(0, -1),
    {
      ...managed,
      spec: {
        providerConfigRef: { name: 'main' },
        forProvider: { metadata: { uid }, spec },
      },
    },
  ];
}

describe('the Grafana observer', () => {
  let grafana;
  let plugin;
  let skipped;
  const realNow = Date.now;

  async function start(stack = {}) {
    const objects = [
      ...grafanaEstate(),
      ...named(connection('shop/git'), 'c1'),
      ...named(repository('shop/boards', 60), 'r1', {
        sync: { intervalSeconds: 60 },
      }),
    ];
    plugin = await startPlugin({
      repositories: DEMO.repositories,
      estates: [
        { name: 'lab', snapshot: scratch.file('lab.json', listOf(objects)) },
      ],
      grafana: [
        {
          url: grafana.url,
          token: grafana.token,
          stackId: 42,
          providerConfigs: ['main'],
          ...stack,
        },
      ],
    });
    await after(0);
  }
  async function after(seconds) {
    skipped += seconds * 1000;
    await plugin.sync();
    await plugin.sync();
  }
  const api = () => plugin.get(`/apis/${CONNECTION_API}`);
  const instance = async (id = CONNECTION_API) =>
    (await plugin.get(`/instances?api=${id}`)).items[0];

  beforeEach(async () => {
    skipped = 0;
    jest.spyOn(Date, 'now').mockImplementation(() => realNow() + skipped);
    grafana = await GrafanaHost.start();
    grafana.objects.connections = ['other', 'c1'].map(name => ({
      metadata: { name },
      status: { health: healthy, token: { expiration: realNow() + HOUR } },
    }));
    grafana.objects.repositories = [
      {
        metadata: { name: 'r1' },
        spec: { sync: { enabled: true, intervalSeconds: 300 } },
        status: { health: healthy, sync: { state: 'success' } },
      },
    ];
  });
  afterEach(async () => {
    await plugin.backend.stop();
    grafana.stop();
    jest.restoreAllMocks();
  });

  it("adds Grafana's word to the tree and to the proof, by a few GETs a minute", async () => {
    await start();
    await after(50);
    expect((await instance(REPOSITORY_API)).nodes.at(-1)).toMatchObject({
      vendor: 'Grafana',
      depth: 2,
      state: 'ready',
      summary: expect.stringContaining('asked for 60 seconds, running at 300'),
    });
    expect((await api()).openCriteria).toMatchObject([
      { vendorAgreedOn: ['lab'] },
    ]);
    expect(
      (await plugin.get('/reviews?scope=all&type=criterion')).items[0].proof,
    ).toContain('the vendor agreed');
    expect(
      grafana.requests.map(request => request.replace(/ .*\//, ' ')),
    ).toEqual(['GET connections', 'GET connections', 'GET repositories']);
  });

  it.each([
    [
      'unhealthy',
      { health: { healthy: false, checked: 1, message: ['bad key'] } },
      'failing',
    ],
    [
      'with an expired token',
      { health: healthy, token: { expiration: 1000 } },
      'failing',
    ],
    [
      'without an expiry',
      { health: healthy, token: { expiration: 0 } },
      'healthy',
    ],
    ['never checked', {}, 'failing'],
  ])(
    'judges an old connection that Grafana calls %s',
    async (_, status, state) => {
      grafana.objects.connections[1].status = status;
      await start();
      expect(await instance()).toMatchObject({
        state,
        hiddenFailure: state === 'failing',
      });
    },
  );

  it("redacts Grafana's messages, and the stack's own token in them", async () => {
    const message = [`bad ${grafana.token} and ${plantedKey().base64}`];
    grafana.objects.connections[1].status = {
      health: { healthy: false, checked: 1, message },
    };
    await start();
    expect((await instance()).nodes.at(-1).message).toBe(
      'bad [redacted] and [redacted]',
    );
  });

  it.each([
    [{ status: 403 }, 'Admin role'],
    [{ status: 302, headers: { location: '/elsewhere' } }, '302'],
    [{ status: 200, body: '<html>stand-in-token' }, 'not JSON'],
    [{ status: 200, body: '{}' }, 'not a list'],
  ])(
    'makes nothing healthy, and nothing better, while Grafana answers %j',
    async (fault, words) => {
      grafana.objects.connections.pop();
      await start();
      expect((await api()).estates.lab.verdict).toBe('degraded');
      grafana.fault = fault;
      await after(61);
      expect([
        (await api()).estates.lab.verdict,
        (await instance(REPOSITORY_API)).state,
      ]).toEqual(['unknown', 'unknown']);
      expect((await instance()).nodes.at(-1).message).toContain(words);
      expect(grafana.requests.join()).not.toContain('elsewhere');
    },
  );

  it('takes a sync that is under way for the last one that it saw end', async () => {
    const { status } = grafana.objects.repositories[0];
    status.sync = { state: 'working' };
    await start();
    const seen = [(await instance(REPOSITORY_API)).nodes.at(-1)];
    for (const sync of [
      { state: 'error', message: ['no branch'] },
      { state: 'pending' },
    ]) {
      status.sync = sync;
      await after(61);
      seen.push((await instance(REPOSITORY_API)).nodes.at(-1));
    }
    const failed = { state: 'error', message: 'no branch' };
    expect(seen).toMatchObject([{ state: 'unknown' }, failed, failed]);
  });

  it('keeps one failure through renewals of the token', async () => {
    const { status } = grafana.objects.connections[1];
    status.health = { healthy: false, checked: 1, message: ['bad key'] };
    await start();
    status.token.expiration += HOUR;
    await after(61);
    expect((await plugin.get('/evidence')).items).toMatchObject([
      { message: 'bad key' },
    ]);
  });

  it('waits as long as a 429 asks', async () => {
    grafana.fault = { status: 429, headers: { 'retry-after': '600' } };
    await start();
    grafana.fault = undefined;
    await after(590);
    expect(grafana.requests).toHaveLength(1);
    await after(11);
    expect((await instance()).state).toBe('healthy');
  });

  it("leaves another stack's resources alone", async () => {
    await start({ providerConfigs: ['other'] });
    expect([
      (await instance()).nodes.length,
      (await api()).openCriteria[0].vendorAgreedOn,
    ]).toEqual([3, undefined]);
  });
});
