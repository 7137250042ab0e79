// Faults between a live estate and a real kube-apiserver. Each hits one estate over HTTP/2 and one over HTTP/1.1.

import {
  connection,
  demoFiles,
  describeWith,
  erroring,
  eventually,
  grafanaEstate,
  KubeApiServer,
  suiteScratch,
  withCrds,
} from 'api-readiness-test-support';
import {
  gist,
  ProxiedEstate,
  readAfresh,
} from '../../__testUtils__/ProxiedEstate';
import { platformOf } from '../../__testUtils__/judge';
import { assessEstate } from '../../verdicts/assessEstate';
import { leastRole } from '../../verdicts/leastRole';

jest.setTimeout(120_000);

const scratch = suiteScratch();
const CHILDREN = 'connectionv0alpha1s';
const GONE = { type: 'ERROR', object: { code: 410, message: 'too old' } };

describeWith(...KubeApiServer.programs)(
  'after a fault, an estate converges on a fresh read',
  () => {
    let server;
    let platform;
    let estates = [];
    let round = 0;

    const refused = () =>
      connection('team/bad', {
        child: erroring(`refused, in round ${++round}`),
      });
    const both = act => Promise.all(estates.map(act));
    const expectBoth = check => both(estate => estate.until(check));
    const expectVerdict = verdict =>
      expectBoth(({ latest }) => expect(latest.verdict).toBe(verdict));
    const once = (matches, fault) =>
      both(({ proxy }) => {
        let left = 1;
        proxy.fault = request => matches(request) && left-- > 0 && fault;
      });
    const always = fault => both(({ proxy }) => (proxy.fault = () => fault));
    const breakWatches = (part, how) =>
      both(({ proxy }) => proxy.breakWatches(part, how));
    const isChildList = ({ path, isWatch }) =>
      path.endsWith(CHILDREN) && !isWatch;
    const isChildWatch = ({ path, isWatch }) =>
      path.endsWith(CHILDREN) && isWatch;
    const expectRequests = (matches, count) =>
      expectBoth(({ proxy }) =>
        expect(proxy.requests.filter(matches)).toHaveLength(count),
      );

    async function expectConvergence() {
      const observation = await readAfresh(server, platform);
      const fresh = gist(
        assessEstate({ estate: 'e', platform, observation, now: new Date() }),
      );
      await expectBoth(({ latest, assessor }) =>
        expect([latest.error, gist(assessor)]).toEqual([undefined, fresh]),
      );
      // One instance is failing throughout, so any better verdict had no evidence.
      expect(
        estates
          .flatMap(({ shown }) => shown)
          .filter(({ verdict }) => !['degraded', 'unknown'].includes(verdict)),
      ).toEqual([]);
    }

    async function follow(timing = {}, token = server.tokens.admin) {
      estates = await Promise.all(
        ['HTTP/2', 'HTTP/1.1'].map(protocol =>
          ProxiedEstate.start({
            server,
            protocol,
            platform,
            scratch,
            token,
            timing,
          }),
        ),
      );
      await expectVerdict('degraded');
      await expectBoth(({ proxy }) =>
        expect(proxy.requests.some(isChildWatch)).toBe(true),
      );
    }

    beforeAll(async () => {
      server = await KubeApiServer.start();
      await server.apply(
        withCrds([
          ...grafanaEstate(),
          ...refused(),
          ...connection('team/a'),
          ...connection('team/b'),
        ]),
      );
      platform = await platformOf(demoFiles());
    });
    afterAll(() => server?.stop());
    afterEach(() => both(estate => estate.stop()));

    it('410 in a watch, and then between pages', async () => {
      await follow();
      await both(({ proxy }) => (proxy.pageSize = 1));
      await once(({ isNextPage }) => isNextPage, { status: 410 });
      await breakWatches(CHILDREN, GONE);
      await server.apply(refused());
      await expectConvergence();
      for (const { proxy } of estates)
        expect(
          proxy.requests.filter(request => request.isNextPage).length,
        ).toBeGreaterThan(2);
    });

    it('429 with Retry-After, which is waited out and shown meanwhile', async () => {
      await follow();
      await once(isChildList, { status: 429, headers: { 'retry-after': '6' } });
      await breakWatches(CHILDREN, GONE);
      await server.apply(refused());
      await expectVerdict('unknown');
      await expectConvergence();
      for (const { proxy } of estates) {
        const [refusal, retry] = proxy.requests.filter(isChildList).slice(1);
        expect(retry.at - refusal.at).toBeGreaterThanOrEqual(5900);
      }
    });

    it('resets of every connection, retried less and less often', async () => {
      await follow();
      await always('reset');
      await breakWatches('', 'reset');
      await server.apply(refused());
      await expectBoth(({ shown }) =>
        expect(shown.filter(({ error }) => error).length).toBeGreaterThan(3),
      );
      for (const { proxy } of estates) {
        const [before, last] = proxy.requests
          .filter(({ path }) => path === '/api')
          .slice(-2);
        expect(last.at - before.at).toBeGreaterThanOrEqual(900);
      }
      await always(undefined);
      await expectConvergence();
    });

    it('one watch that hangs silently, before any bookmark', async () => {
      await follow({ watchTime: 2000 });
      await breakWatches(CHILDREN, 'hang');
      await server.apply(refused());
      await expectConvergence();
    });

    it('one watch whose bookmarks stop, with no new list', async () => {
      await follow({ bookmarkTimeout: 500 });
      await both(({ proxy }) => {
        proxy.breakWatches(CHILDREN, 'hang');
        proxy.send(CHILDREN, { type: 'BOOKMARK', object: {} });
      });
      await server.apply(refused());
      await expectConvergence();
      await expectRequests(isChildList, 1);
    });

    it('a GOAWAY, and then one HTTP/2 connection that dies silently', async () => {
      // No other request may run into the dead connection, and so give it away.
      await follow({ answerTimeout: 100_000, pageTimeout: 100_000 });
      const [{ proxy }] = estates;
      const fewest = () => Math.ceil((proxy.openWatches + 2) / 10);
      expect(proxy.openWatches).toBeGreaterThan(10);
      proxy.goAway();
      await eventually(() => {
        expect(proxy.requests.filter(isChildWatch)).toHaveLength(2);
        expect(proxy.openSockets).toBeLessThanOrEqual(fewest());
      });
      await expectRequests(isChildList, 1);
      await expectBoth(({ shown }) =>
        expect(shown.filter(({ error }) => error)).toEqual([]),
      );
      proxy.silenceConnections(CHILDREN);
      await server.apply(refused());
      await expectConvergence();
    });

    it('every connection hanging', async () => {
      await follow();
      await always('hang');
      await breakWatches('', 'hang');
      await server.apply(refused());
      await expectVerdict('unknown');
      await always(undefined);
      await expectConvergence();
    });

    it('a list and a watch whose bodies are cut off', async () => {
      await follow();
      await once(({ path }) => path.endsWith(CHILDREN), 'cut');
      await breakWatches(CHILDREN, GONE);
      await expectRequests(isChildList, 3);
      await expectRequests(isChildWatch, 2);
      await once(({ path }) => path.endsWith(CHILDREN), 'cut');
      await breakWatches(CHILDREN, 'reset');
      await server.apply(refused());
      await expectConvergence();
    });

    it('a token that expires, until the kubeconfig has a new one', async () => {
      await follow();
      await both(estate => estate.signInWith('expired'));
      await expectBoth(({ latest }) =>
        expect(latest.error.message).toContain('401'),
      );
      await server.apply(refused());
      await both(estate => estate.signInWith(server.tokens.admin));
      await expectConvergence();
    });

    it('a kubeconfig that comes to name another server', async () => {
      await follow();
      const [moved, other] = estates;
      moved.signInWith(server.tokens.admin, other.proxy);
      await eventually(() => expect(moved.proxy.openWatches).toBe(0));
      await expectConvergence();
    });

    it('a permission on one kind that is revoked, and given back', async () => {
      const { role } = leastRole(
        platform,
        [await readAfresh(server, platform)],
        {
          name: 'portal',
        },
      );
      await server.grant(role);
      await follow({}, server.tokens.portal);
      await server.grant({
        ...role,
        rules: role.rules.filter(
          ({ resources }) => !resources.includes(CHILDREN),
        ),
      });
      await expectVerdict('unknown');
      for (const { assessor, proxy } of estates) {
        expect(assessor.instances.map(({ state }) => state)).toEqual(
          Array(3).fill('unknown'),
        );
        expect(
          proxy.requests.filter(
            ({ path, isWatch }) => isWatch && path.endsWith('/compositions'),
          ),
        ).toHaveLength(1);
      }
      await server.apply(refused());
      await server.grant(role);
      await expectConvergence();
    });

    it('a CRD that is deleted, and made again', async () => {
      await follow();
      const definition = withCrds(refused()).filter(({ metadata }) =>
        metadata.name.startsWith(CHILDREN),
      );
      await server.delete(definition);
      await expectBoth(({ assessor }) =>
        expect(
          assessor.instances.map(({ nodes }) => nodes.at(-1).state),
        ).toEqual(Array(3).fill('missing')),
      );
      await eventually(() =>
        expect(
          server.request(
            'GET',
            `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${definition[0].metadata.name}`,
          ),
        ).rejects.toThrow('404'),
      );
      await server.apply([
        ...definition,
        ...refused(),
        ...connection('team/a'),
        ...connection('team/b'),
      ]);
      await expectVerdict('degraded');
      // A child that has only just gone is within its grace period, so the verdict was rightly another.
      await both(({ shown }) => shown.splice(0, shown.length - 1));
      await expectConvergence();
    });
  },
);
