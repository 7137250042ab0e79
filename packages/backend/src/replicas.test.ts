// Two real backend processes on one real PostgreSQL.

import {
  connection,
  CONNECTION_API,
  describeWith,
  erroring,
  eventually,
  FaultProxy,
  grafanaEstate,
  KubeApiServer,
  Portal,
  PostgresServer,
  suiteScratch,
  withCrds,
} from 'api-readiness-test-support';
import { Client } from 'pg';

jest.setTimeout(300_000);

const ROUTES = '/api/api-readiness';
const ESTATES = ['one', 'two'];
const scratch = suiteScratch();

describeWith(...KubeApiServer.programs, ...PostgresServer.programs)(
  'two replicas',
  () => {
    let server;
    let postgres;
    let proxies;
    let portals;
    let round = 0;

    async function connect(database = 'api-readiness') {
      const client = new Client({
        ...postgres.connection,
        database: `backstage_plugin_${database}`,
      });
      await client.on('error', () => {}).connect();
      return client;
    }
    async function query(text, database?) {
      const client = await connect(database);
      return (await client.query(text).finally(() => client.end())).rows;
    }
    const watching = () => proxies.map(proxy => proxy.openWatches > 0);
    const messagesOn = async portal =>
      (await portal.get(`${ROUTES}/instances?api=${CONNECTION_API}`)).items.map(
        ({ nodes }) => nodes.at(-1).message,
      );
    const refuseAnew = () =>
      server.apply(
        connection('team/git', { child: erroring(`refusal ${++round}`) }),
      );
    const expectCurrent = portal =>
      eventually(
        async () =>
          expect(await messagesOn(portal)).toEqual(
            ESTATES.map(() => `refusal ${round}`),
          ),
        120_000,
      );
    const expectSpread = (check?: () => Promise<unknown>) =>
      eventually(async () => {
        await check?.();
        // A replica keeps its watches for a moment after it has lost a lease.
        expect(
          await query('SELECT 1 FROM estates WHERE holder IS NOT NULL'),
        ).toHaveLength(ESTATES.length);
        expect([...watching(), proxies[0].openWatches]).toEqual([
          true,
          true,
          proxies[1].openWatches,
        ]);
      }, 120_000);

    /** Resolves once each of the portals has logged a failed write, after `cause` began. */
    async function expectFailedWrite(on, cause) {
      const starts = on.map(portal => portal.log.length);
      await cause();
      await eventually(
        () =>
          on.forEach((portal, index) =>
            expect(portal.log.slice(starts[index])).toContain(
              'could not be stored',
            ),
          ),
        120_000,
      );
    }

    /** Holds every write of an instance up, and resolves once one is waiting inside its transaction. */
    async function duringWrites(interrupt) {
      const blocker = await connect();
      await blocker.query('BEGIN; LOCK TABLE instances IN EXCLUSIVE MODE');
      try {
        await refuseAnew();
        await eventually(async () =>
          expect(
            await query(
              "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'instances'::regclass",
            ),
          ).toHaveLength(2),
        );
        await interrupt();
      } finally {
        await blocker.end();
      }
    }

    beforeAll(async () => {
      [server, postgres] = await Promise.all([
        KubeApiServer.start(),
        PostgresServer.start(),
      ]);
      await server.apply(
        withCrds([...grafanaEstate('old'), ...connection('team/git')]),
      );
      await refuseAnew();
      // Each replica reaches the server through a proxy of its own, which shows who is watching.
      proxies = await Promise.all([
        FaultProxy.start(server),
        FaultProxy.start(server),
      ]);
      portals = [];
      for (const proxy of proxies) {
        const kubeconfig = {
          path: scratch.file('config', proxy.kubeconfig(server.tokens.admin)),
        };
        const config = {
          backend: {
            database: {
              client: 'pg',
              connection: { ...postgres.connection, directory: null },
            },
          },
          // As in a portal without the events backend.
          events: { useEventBus: 'never' },
          apiReadiness: {
            estates: ESTATES.map(name => ({ name, kubeconfig })),
            notifications: { settle: '20s' },
          },
        };
        portals.push(await Portal.start({ config }));
      }
    });
    afterAll(async () => {
      await Promise.all((portals ?? []).map(portal => portal.stop('SIGKILL')));
      proxies?.forEach(proxy => proxy.stop());
      await Promise.all([server?.stop(), postgres?.stop()]);
    });

    it('share the estates, answer alike, and lose no review', async () => {
      await expectSpread();
      await Promise.all(portals.map(expectCurrent));
      const [{ id, contentHash }] = (await portals[0].get(`${ROUTES}/reviews`))
        .items;
      await Promise.all(
        portals.map((portal, index) =>
          portal.post(`${ROUTES}/reviews`, {
            subject: id,
            contentHash,
            outcome: 'endorsed',
            // The same words twice would be a retry, which counts once.
            comment: `Through replica ${index}`,
          }),
        ),
      );
      const answers = portal =>
        Promise.all(
          [
            '/apis',
            '/estates',
            '/instances',
            '/evidence',
            `/reviews?id=${id}`,
          ].map(route => portal.get(ROUTES + route)),
        );
      await eventually(async () => {
        const [first, second] = await Promise.all(portals.map(answers));
        expect([first, first[4].items[0].reviews.length]).toEqual([second, 2]);
      });
    });

    it('each send their pages what one of them stored, and keep their revisions while estates are only read', async () => {
      await Promise.all(portals.map(expectCurrent));
      const revisions = () =>
        query('SELECT topic, revision FROM revisions ORDER BY topic');
      const readTimes = async () =>
        (
          await query(
            'SELECT judged_at FROM revisions WHERE judged_at IS NOT NULL ORDER BY topic',
          )
        ).map(row => row.judged_at);
      await eventually(async () => {
        const [before, revisionsBefore] = [
          await readTimes(),
          await revisions(),
        ];
        await eventually(async () =>
          (await readTimes()).forEach((time, index) =>
            expect(time).not.toBe(before[index]),
          ),
        );
        expect(await revisions()).toEqual(revisionsBefore);
      });

      const pages = await Promise.all(
        portals.map(portal => portal.follow('/evidence')),
      );
      const expectPinned = (expected: boolean[]) =>
        eventually(() =>
          expect(
            pages.map(({ heard }) => heard.at(-1).includes('"pinnedBy"')),
          ).toEqual(expected),
        );
      try {
        await expectPinned([false, false]);
        const [{ id }] = (await portals[0].get(`${ROUTES}/evidence`)).items;
        await portals[0].post(`${ROUTES}/evidence/${id}/pin`, { pinned: true });
        await expectPinned([true, true]);
      } finally {
        pages.forEach(page => page.close());
      }
    });

    it('catch up after PostgreSQL restarts, with what failed meanwhile', async () => {
      await postgres.halt();
      await expectFailedWrite(portals, refuseAnew);
      await refuseAnew();
      await postgres.resume();
      for (const portal of portals) await expectCurrent(portal);
    });

    it('take over from one that is paused in a write, which then overwrites nothing', async () => {
      await expectSpread();
      await duringWrites(() => portals[0].signal('SIGSTOP'));
      await refuseAnew();
      await expectCurrent(portals[1]);
      await expectFailedWrite([portals[0]], () => portals[0].signal('SIGCONT'));
      // Once the estates are shared again, the paused writer's leases are gone.
      const seen = new Set();
      await expectSpread(async () =>
        seen.add(String(await messagesOn(portals[1]))),
      );
      expect([...seen]).toEqual([`refusal ${round},refusal ${round}`]);
    });

    it('take over from one that is killed in a write', async () => {
      await expectSpread();
      await duringWrites(() => portals[0].halt('SIGKILL'));
      await expectCurrent(portals[1]);
    });

    it('have kept the evidence and the reviews, and told the owner once', async () => {
      const { items } = await portals[1].get(`${ROUTES}/evidence`);
      // The fourth was seen by the paused replica alone, on one estate, and died with its transaction.
      expect(
        items
          .map(({ message }) => message)
          .filter(message => message !== 'refusal 4')
          .sort(),
      ).toEqual(
        [1, 2, 3, 5, 6].flatMap(n => ESTATES.map(() => `refusal ${n}`)),
      );
      expect(await query('SELECT 1 FROM reviews')).toHaveLength(2);
      const notices = await query(
        "SELECT title, description, updated FROM notification WHERE title LIKE '%blocked%'",
        'notifications',
      );
      expect(
        ESTATES.map(
          name =>
            JSON.stringify(notices).split(`is blocked on ${name}`).length - 1,
        ),
      ).toEqual([1, 1]);
      expect(notices.filter(({ updated }) => updated)).toEqual([]);
    });

    it('close every watch, and free their estates, on shutdown', async () => {
      await portals[1].halt();
      expect([
        watching(),
        await query('SELECT name FROM estates WHERE holder IS NOT NULL'),
      ]).toEqual([[false, false], []]);
    });
  },
);
