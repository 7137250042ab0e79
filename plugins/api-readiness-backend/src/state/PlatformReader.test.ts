import { mockServices } from '@backstage/backend-test-utils';
import { readRepository, renderRepository } from 'api-readiness-engine';
import { describeOnEachDatabase } from '../__testUtils__/databases';
import { readSettings } from '../config/settings';
import { openStores } from './openStores';
import { PlatformReader } from './PlatformReader';

const settings = readSettings(
  mockServices.rootConfig({
    data: {
      apiReadiness: {
        repositories: [{ name: 'r', path: '.' }],
        estates: [{ name: 'lab', snapshot: 'lab.json' }],
      },
    },
  }),
);

describeOnEachDatabase('when an estate is first seen', open => {
  async function platformsFor(register: string) {
    const knex = await open();
    const stores = await openStores({ getClient: async () => knex });
    const files = [
      { path: 'api-readiness.yaml', bytes: Buffer.from(register) },
    ];
    await stores.repositories.saveRead('r', Date.now(), {
      content: await readRepository(
        'r',
        await renderRepository(files, ['lab']),
        settings.redact,
      ),
    });
    const lease = { estate: 'lab', holder: 'one' };
    await stores.leases.take(lease);
    await stores.estates.saveFault(lease, { message: 'It is down.' });
    const reader = new PlatformReader(settings, stores);
    const before = await reader.platform();
    await stores.estates.saveDefinitions(lease, '[]', []);
    return { before, after: await reader.platform() };
  }

  it('the platform stays the same object, so no other estate is judged again', async () => {
    const { before, after } = await platformsFor('defects: []');
    expect(before.repositories).toMatchObject([{ register: 'current' }]);
    expect(after).toBe(before);
  });

  it('a kind that only it could have defined becomes a mistake', async () => {
    const { before, after } = await platformsFor(
      'defects: [{ id: d, title: Down, effect: blocks, apis: [Telescope] }]',
    );
    expect(before).toMatchObject({
      registerMistakes: [],
      provisionalRegisters: ['r'],
    });
    expect(after.registerMistakes).toHaveLength(1);
  });
});
