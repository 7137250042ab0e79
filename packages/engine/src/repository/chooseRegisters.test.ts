import { xrd } from '../__testUtils__/definitions';
import { readingOf } from '../__testUtils__/judge';
import { buildPlatform } from './buildPlatform';

const blocking = (kind: string) =>
  readingOf({
    'xrd.yaml': xrd('PostgresDatabase', 'example.org'),
    'api-readiness.yaml': `defects: [{ id: d, title: Down, effect: blocks, apis: [${kind}] }]`,
  });

describe('a register, while an estate has never been readable', () => {
  it.each(['Telescope', 'Telescope.lab.example.org'])(
    'may name %s, which only that estate could define',
    async kind => {
      const reading = await blocking(kind);
      expect(buildPlatform([reading], [], ['lab'])).toMatchObject({
        apis: [{ doubts: [] }],
        registerMistakes: [],
        provisionalRegisters: ['platform'],
        problems: [{ line: 1, message: expect.stringContaining('on lab') }],
      });
      expect(buildPlatform([reading]).registerMistakes).toHaveLength(1);
    },
  );

  it.each([
    'PostgressDatabse',
    'Postgres',
    'Database',
    'postgresdatabases',
    'PostgresDatabase.exmaple.org',
  ])('is still broken by the typo %s', async kind => {
    expect(buildPlatform([await blocking(kind)], [], ['lab'])).toMatchObject({
      apis: [{ doubts: [{ blind: true }] }],
      repositories: [{ register: 'broken' }],
    });
  });

  it('does not lift a block of the last good register', async () => {
    const lastGoodRegisters = (await blocking('PostgresDatabase')).content
      .registers;
    const reading = { ...(await blocking('Telescope')), lastGoodRegisters };
    expect(buildPlatform([reading], [], ['lab']).apis).toMatchObject([
      { registeredDefects: [{ id: 'd' }] },
    ]);
  });
});
