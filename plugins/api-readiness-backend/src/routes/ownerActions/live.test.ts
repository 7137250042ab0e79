import {
  connection,
  CONNECTION_API,
  describeWith,
  eventually,
  grafanaEstate,
  KubeApiServer,
  withCrds,
} from 'api-readiness-test-support';
import createKnex from 'knex';
import { startAsOwner } from '../../__testUtils__/owners';

jest.setTimeout(180_000);

describeWith(...KubeApiServer.programs)(
  "an action's preview on a live estate",
  () => {
    const knex = createKnex({
      client: 'better-sqlite3',
      connection: { filename: ':memory:' },
      useNullAsDefault: true,
    });
    const replicas = [];
    let server: KubeApiServer;
    beforeAll(async () => {
      server = await KubeApiServer.start();
      await server.apply(
        withCrds([...grafanaEstate('before-fix'), ...connection('team/c')]),
      );
    });
    afterAll(async () => {
      for (const replica of replicas) await replica.backend.stop();
      await Promise.all([server?.stop(), knex.destroy()]);
    });

    it('is served by a replica that does not watch it', async () => {
      const estates = [
        {
          name: 'prod',
          kubeconfig: { path: server.kubeconfig, context: 'admin' },
        },
      ];
      replicas.push(await startAsOwner({ estates }, { knex }));
      await eventually(async () =>
        expect(
          (await replicas[0].get(`/apis/${CONNECTION_API}`)).estates.prod
            .verdict,
        ).toBe('blocked'),
      );
      replicas.push(await startAsOwner({ estates }, { knex }));
      const { verdicts, notChecked } = await replicas[1].preview({
        type: 'lift-unusable',
        api: CONNECTION_API,
        defect: 'key-by-reference',
      });
      expect([verdicts, notChecked]).toMatchObject([
        [{ estate: 'prod', from: 'blocked', to: 'usable' }],
        [],
      ]);
    });
  },
);
