import {
  buildPlatform,
  createRedactor,
  loadSnapshot,
  planFor,
  readRepository,
} from 'api-readiness-engine';
import {
  connection,
  CONNECTION_API,
  demoFiles,
  erroring,
  grafanaEstate,
  listOf,
  NOW,
  suiteScratch,
} from 'api-readiness-test-support';
import { describeOnEachDatabase } from '../__testUtils__/databases';
import { openStores } from '../state/openStores';
import { EstateWriter } from './EstateWriter';

const scratch = suiteScratch();

describeOnEachDatabase('a new instance', open => {
  it.each([
    ['live', 'watched', [45]],
    ['live', 'interrupted', []],
    ['snapshot', 'watched', []],
  ])(
    'on a %s estate that is %s gives the times %j',
    async (source, how, times) => {
      const knex = await open();
      const stores = await openStores({ getClient: async () => knex });
      const files = Object.entries(demoFiles()).map(([path, text]) => ({
        path,
        bytes: Buffer.from(text),
      }));
      const content = await readRepository('platform', files, createRedactor());
      const platform = buildPlatform([
        { name: 'platform', readAt: NOW.toISOString(), content },
      ]);
      const lease = { estate: `${source}-${how}`, holder: 'one' };
      await stores.leases.take(lease);
      const writer = await EstateWriter.open(lease, stores, source);

      async function read(seconds: number, options = {}) {
        const now = NOW.getTime() + seconds * 1000;
        stores.clock.now = () => now;
        const objects = connection('team/git', options);
        for (const { metadata } of objects)
          metadata.creationTimestamp = NOW.toISOString();
        const file = scratch.file(
          'lab.json',
          listOf([...grafanaEstate(), ...objects]),
        );
        const { observation } = await loadSnapshot(file, planFor(platform));
        writer.receive({
          observation: {
            ...observation,
            observedAt: new Date(now).toISOString(),
          },
        });
        await writer.writeAssessment({ platform });
      }
      await read(5, { child: erroring('Not yet.') });
      if (how === 'interrupted')
        await writer.writeError({ message: 'Gone.', next: 'Wait.' });
      await read(45);
      expect(
        await stores.readyTimes.secondsOf(lease.estate, CONNECTION_API),
      ).toEqual(times);
    },
  );
});
