import {
  describeWith,
  eventually,
  grafanaEstate,
  KubeApiServer,
  withCrds,
} from 'api-readiness-test-support';
import { failing, healthy, Lab } from '../__testUtils__/Lab';

jest.setTimeout(180_000);

describeWith(...KubeApiServer.programs)(
  'what is remembered of a live estate',
  () => {
    const objects = [...grafanaEstate(), ...healthy, ...failing('quota')];
    let server;
    let lab: Lab;
    beforeAll(async () => {
      lab = new Lab();
      server = await KubeApiServer.start();
      await server.apply(withCrds(objects));
    });
    afterAll(async () => {
      await lab?.stop();
      await server?.stop();
    });

    const expectLast = verdict =>
      eventually(async () => {
        await lab.plugin.sync();
        expect((await lab.spans()).at(-1)?.verdict).toBe(verdict);
      }, 90_000);

    it('is a gap for its outage, in which nothing is claimed', async () => {
      lab.estate = {
        kubeconfig: { path: server.kubeconfig, context: 'admin' },
      };
      await lab.start();
      await expectLast('degraded');
      const [firstProof, [failure], { length }] = [
        await lab.proof(),
        await lab.failures(),
        await lab.spans(),
      ];
      lab.told();

      await server.halt();
      await expectLast('unknown');
      const downAt = new Date().toISOString();
      expect(await lab.failures()).toMatchObject([
        { id: failure.id, unknownSince: expect.any(String) },
      ]);
      expect(await lab.proof()).toContain('(not known since');

      await server.resume();
      await expectLast('degraded');
      await lab.restart();
      const [gap, ...later] = (await lab.spans()).slice(length);
      expect([gap.verdict, gap.from <= downAt, gap.until > downAt]).toEqual([
        'unknown',
        true,
        true,
      ]);
      expect(later.at(-1).verdict).toBe('degraded');
      expect(await lab.proof()).toBe(firstProof);
      const [after] = await lab.failures();
      expect([after.firstSeen, after.ongoing, after.unknownSince]).toEqual([
        failure.firstSeen,
        true,
        undefined,
      ]);
      expect(
        lab.sent.filter(({ title }) => title.includes('recovered')),
      ).toEqual([]);
    });
  },
);
