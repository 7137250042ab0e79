// Faults between a live estate and a real kube-apiserver.

import fs from 'node:fs';
import {
  connection,
  CONNECTION_API,
  demoFiles,
  describeWith,
  erroring,
  eventually,
  FaultProxy,
  grafanaEstate,
  KubeApiServer,
  suiteScratch,
  withCrds,
} from 'api-readiness-test-support';
import { platformOf } from '../../__testUtils__/judge';
import { assessEstate, reassess } from '../../verdicts/assessEstate';
import { Assessor } from '../../verdicts/Assessor';
import { leastRole } from '../../verdicts/leastRole';
import { planFor } from '../../verdicts/planFor';
import { kubeconfigTransport } from './kubeconfig';
import { LiveEstate, readLiveEstate } from './LiveEstate';

jest.setTimeout(120_000);

const scratch = suiteScratch();
const CHILDREN = 'connectionv0alpha1s';
const GONE = { type: 'ERROR', object: { code: 410, message: 'too old' } };
const timing = {
  probeInterval: 1000,
  answerTimeout: 4000,
  pageTimeout: 4000,
  watchTime: 4000,
  maxLag: 2000,
};

describeWith(...KubeApiServer.programs)(
  'after a fault, an estate converges on a fresh read',
  () => {
    let server;
    let proxy;
    let platform;
    let kubeconfig;
    let estate;
    let assessor;
    let shown;
    let round = 0;

    const refused = () =>
      connection('team/bad', {
        child: erroring(`refused, in round ${++round}`),
      });
    const gist = ({ assessment, instances }) => [
      Object.values(assessment.apis).map(({ verdict, findings }) => [
        verdict,
        findings.map(({ code, details }) => [code, details]),
      ]),
      instances
        .map(({ name, state, nodes }) => [
          name,
          state,
          nodes.map(node => [node.state, node.message]),
        ])
        .sort(),
    ];
    const latest = () => shown.at(-1);
    const expectUnknown = () =>
      eventually(() => expect(latest().verdict).toBe('unknown'));
    const once = (matches, fault, times = 1) => {
      let left = times;
      proxy.fault = request => matches(request) && left-- > 0 && fault;
    };
    const isChildList = ({ path, isWatch }) =>
      path.endsWith(CHILDREN) && !isWatch;

    async function expectConvergence() {
      const transport = kubeconfigTransport({
        path: server.kubeconfig,
        context: 'admin',
      });
      const { observation } = await readLiveEstate({
        transport,
        plan: planFor(platform),
      });
      const fresh = gist(
        assessEstate({ estate: 'e', platform, observation, now: new Date() }),
      );
      await eventually(() =>
        expect([latest().error, gist(assessor)]).toEqual([undefined, fresh]),
      );
      // One instance is failing throughout, so any better verdict had no evidence.
      expect(
        shown.filter(
          ({ verdict }) => verdict !== 'degraded' && verdict !== 'unknown',
        ),
      ).toEqual([]);
    }

    async function expectFollowing() {
      await eventually(() => expect(latest().verdict).toBe('degraded'));
      await eventually(() =>
        expect(
          proxy.requests.some(
            ({ path, isWatch }) => isWatch && path.endsWith(CHILDREN),
          ),
        ).toBe(true),
      );
    }

    const expectNoOpenWatch = () =>
      eventually(() => expect(proxy.openWatches).toBe(0));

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

    beforeEach(async () => {
      proxy = await FaultProxy.start(server);
      kubeconfig = scratch.file(
        'config',
        proxy.kubeconfig(server.tokens.admin),
      );
      [assessor, shown] = [new Assessor('e'), []];
      async function onReading(reading) {
        if (reading.error)
          return void shown.push({ verdict: 'unknown', error: reading.error });
        assessor.receive(reading);
        const { apis, observedAt } = await reassess(assessor, {
          platform,
          now: new Date(),
        });
        return void shown.push({
          verdict: apis[CONNECTION_API].verdict,
          observedAt,
        });
      }
      estate = new LiveEstate({
        transport: kubeconfigTransport({ path: kubeconfig }),
        plan: planFor(platform),
        timing,
        onReading,
      });
      await expectFollowing();
    });
    afterEach(async () => {
      await estate.stop();
      await expectNoOpenWatch();
      proxy.stop();
    });

    it('410 in a watch, and then between pages', async () => {
      proxy.pageSize = 1;
      once(({ isNextPage }) => isNextPage, { status: 410 });
      proxy.breakWatches(CHILDREN, GONE);
      await server.apply(refused());
      await expectConvergence();
      expect(
        proxy.requests.filter(request => request.isNextPage).length,
      ).toBeGreaterThan(2);
    });

    it('429 with Retry-After, which is waited out and shown meanwhile', async () => {
      once(isChildList, { status: 429, headers: { 'retry-after': '6' } });
      proxy.breakWatches(CHILDREN, GONE);
      await server.apply(refused());
      await expectUnknown();
      await expectConvergence();
      const [refusal, retry] = proxy.requests.filter(isChildList).slice(1);
      expect(retry.at - refusal.at).toBeGreaterThanOrEqual(5900);
    });

    it('resets of every connection, retried less and less often', async () => {
      proxy.fault = () => 'reset';
      proxy.breakWatches('', 'reset');
      await server.apply(refused());
      await eventually(() =>
        expect(
          shown.filter(({ error }) => error).length,
        ).toBeGreaterThanOrEqual(4),
      );
      const [before, last] = proxy.requests.slice(-2);
      expect(last.at - before.at).toBeGreaterThanOrEqual(900);
      proxy.fault = undefined;
      await expectConvergence();
    });

    it('one watch that hangs silently', async () => {
      proxy.breakWatches(CHILDREN, 'hang');
      await server.apply(refused());
      await expectConvergence();
    });

    it('every connection hanging', async () => {
      proxy.fault = () => 'hang';
      proxy.breakWatches('', 'hang');
      await server.apply(refused());
      await expectUnknown();
      proxy.fault = undefined;
      await expectConvergence();
    });

    it('a list and a watch whose bodies are cut off', async () => {
      once(({ path }) => path.endsWith(CHILDREN), 'cut');
      proxy.breakWatches(CHILDREN, GONE);
      await eventually(() =>
        expect(proxy.requests.filter(isChildList)).toHaveLength(3),
      );
      once(({ path }) => path.endsWith(CHILDREN), 'cut');
      proxy.breakWatches(CHILDREN, 'reset');
      await server.apply(refused());
      await expectConvergence();
    });

    it('a token that expires, until the kubeconfig has a new one', async () => {
      fs.writeFileSync(kubeconfig, proxy.kubeconfig('expired'));
      await eventually(() => expect(latest().error.message).toContain('401'));
      await server.apply(refused());
      fs.writeFileSync(kubeconfig, proxy.kubeconfig(server.tokens.admin));
      await expectConvergence();
    });

    it('a permission on one kind that is revoked, and given back', async () => {
      const { observation } = await readLiveEstate({
        transport: kubeconfigTransport({ path: kubeconfig }),
        plan: planFor(platform),
      });
      const { role } = leastRole(platform, [observation], { name: 'portal' });
      await server.grant({
        ...role,
        rules: role.rules.filter(
          ({ resources }) => !resources.includes(CHILDREN),
        ),
      });
      fs.writeFileSync(kubeconfig, proxy.kubeconfig(server.tokens.portal));
      await expectUnknown();
      expect(assessor.instances.map(({ state }) => state)).toEqual(
        Array(3).fill('unknown'),
      );
      await server.apply(refused());
      await server.grant(role);
      await expectConvergence();
    });

    it('a CRD that is deleted, and made again', async () => {
      const definition = withCrds(refused()).filter(({ metadata }) =>
        metadata.name.startsWith(CHILDREN),
      );
      await server.delete(definition);
      await eventually(() =>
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
      await eventually(() => expect(latest().verdict).toBe('degraded'));
      // A child that has only just gone is within its grace period, so the verdict was rightly another.
      shown = shown.slice(-1);
      await expectConvergence();
    });
  },
);
