import threads from 'node:worker_threads';
import { createBackendModule } from '@backstage/backend-plugin-api';
import { DATABASE_API, eventually } from 'api-readiness-test-support';
import { apiReadinessExtensionPoint } from 'backstage-plugin-api-readiness-node';
import createKnex from 'knex';
import { DEMO, demoEstate, startPlugin } from '../../__testUtils__/backend';
import { InstanceStore } from '../../state/InstanceStore';
import { LeaseLostError } from '../../state/LeaseStore';
import { WATCH_THREAD } from './watchThread';

jest.setTimeout(120_000);

const step = { who: 'Owner', action: 'act.' };
const extras = createBackendModule({
  pluginId: 'api-readiness',
  moduleId: 'test',
  register: env =>
    env.registerInit({
      deps: { readiness: apiReadinessExtensionPoint },
      async init({ readiness }) {
        readiness.addCheck({
          id: 'writer',
          run: ({ api }) => Object.assign(api, { owner: 'me' }),
        });
        readiness.addCheck({
          id: 'mine',
          run: ({ instances: { unhealthy: instances } }) => [
            {
              code: 'found',
              effect: 'notice',
              message: 'Seen.',
              step,
              instances,
            },
          ],
        });
        readiness.addVendorObserver({
          vendor: 'RDS',
          kinds: [{ group: 'rds.aws.upbound.io', kind: 'Instance' }],
          fields: { id: [['metadata', 'name']] },
          refresh: async () => {},
          viewFrom: estate => ({
            revision: '1',
            reportOn: ({ picked }) => ({
              kind: 'Thing',
              name: picked.id,
              state: 'ready',
              summary: `Up on ${estate}`,
            }),
          }),
        });
      },
    }),
});

// The tests build on each other, because a thread takes seconds to start from source.
describe('a backend that only watches, in two threads, beside one that only serves', () => {
  const knex = createKnex({
    client: 'better-sqlite3',
    connection: { filename: ':memory:' },
    useNullAsDefault: true,
  });
  const workers: threads.Worker[] = [];
  let watcher;
  let server;
  const cells = async () => (await server.get(`/apis/${DATABASE_API}`)).estates;
  const follow = () => watcher.run('api-readiness-estates');

  beforeAll(async () => {
    const { Worker } = threads;
    jest.spyOn(threads, 'Worker').mockImplementation((file, options) => {
      if (file !== WATCH_THREAD) return new Worker(file, options);
      // The first is too small even for the code.
      const limits = workers.length === 0 && {
        resourceLimits: { maxOldGenerationSizeMb: 16 },
      };
      workers.push(new Worker(file, { ...options, ...limits }));
      return workers.at(-1);
    });
    const settings = {
      ...DEMO,
      estates: ['prod-us', 'staging'].map(demoEstate),
      workers: 2,
    };
    const start = (role: string) =>
      startPlugin({ ...settings, role }, { knex, features: [extras] });
    server = await start('serve');
    await server.sync();
    watcher = await start('watch');
  });
  afterAll(async () => {
    jest.restoreAllMocks();
    await server?.backend.stop();
    await watcher?.backend.stop();
    await knex.destroy();
  });

  it('loses only the estate of a thread that runs out of memory', async () => {
    await watcher.call('get', '/apis').expect(404);
    expect(workers).toEqual([]);
    await watcher.run('api-readiness-replica');
    await watcher.run('api-readiness-repositories');
    await eventually(
      async () =>
        expect(await cells()).toMatchObject({
          'prod-us': {
            verdict: 'unknown',
            reason: expect.stringContaining('ran out of memory'),
          },
          staging: { verdict: 'usable' },
        }),
      100_000,
    );
  });

  it("replaces it, and keeps the kinds of a store's errors", async () => {
    const full = Object.assign(new Error('Full'), { code: 'SQLITE_FULL' });
    const apply = jest
      .spyOn(InstanceStore.prototype, 'applyRows')
      .mockRejectedValue(new LeaseLostError());
    await follow();
    expect((await cells())['prod-us'].reason).toContain('out of memory');
    apply.mockRejectedValue(full);
    await follow();
    expect((await cells())['prod-us'].reason).toContain('database is full');
    apply.mockRestore();
    await follow();
    expect((await cells())['prod-us'].verdict).toBe('degraded');
    expect(workers).toHaveLength(3);
  });

  it("runs a module's checks and observers", async () => {
    const { findings } = (await cells())['prod-us'];
    expect(findings.slice(-2)).toMatchObject([
      {
        code: 'check-failed',
        details: [{ error: expect.stringContaining('read only') }],
      },
      {
        code: 'mine/found',
        details: [{ namespace: 'billing' }, { namespace: 'search' }],
      },
    ]);
    const { items } = await server.get(
      `/instances?api=${DATABASE_API}&estate=staging`,
    );
    expect(items[0].nodes.find(node => node.vendor)).toMatchObject({
      name: 'search-index',
      summary: 'Up on staging',
    });
  });

  it('stores at once that a thread was killed', async () => {
    await workers[1].terminate();
    await eventually(async () => {
      const { items } = await server.get(
        `/history?api=${DATABASE_API}&estate=staging`,
      );
      expect(items[0]).toMatchObject({
        verdict: 'unknown',
        reason:
          'This estate cannot be read. The worker that watches it stopped.',
      });
    });
    expect(await cells()).toMatchObject({
      'prod-us': { verdict: 'degraded' },
      staging: { verdict: 'unknown', lastKnown: { verdict: 'usable' } },
    });
  });
});
