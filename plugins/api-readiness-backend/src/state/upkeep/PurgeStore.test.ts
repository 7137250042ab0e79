import { failureId } from 'api-readiness-engine';
import { describeOnEachDatabase } from '../../__testUtils__/databases';
import { matching } from '../filter';
import { openStores } from '../openStores';
import { patternId } from './PatternSurvey';

const ALL = matching({}, []);
const TIME = '2020-01-02T00:00:00Z';
const FILLER = 'the provider could not create the bucket, and will try again:';
const rulesOf = (patterns: string[] = [], confirmed: string[] = []) => ({
  id: `rules ${patterns}`,
  patterns,
  confirmed: confirmed.map(patternId),
});

function failure(name: string, text: string) {
  const rest = {
    estate: 'prod',
    api: 'a',
    namespace: 'shop',
    name,
    place: [{ kind: 'Database', name }],
    summary: 'Synced=False',
    message: `${FILLER} ${text}`,
    warnings: [],
    packages: [],
    defects: [],
    ongoing: false,
    firstSeen: TIME,
    lastSeen: TIME,
  };
  return { ...rest, id: failureId(rest.estate, rest) };
}

const failuresWith = (count: number, text: string) =>
  Array.from({ length: count }, (_, index) => failure(`db${index}`, text));

describeOnEachDatabase('a purge', open => {
  async function start() {
    const knex = await open();
    const stores = await openStores({ getClient: async () => knex });
    const dump = async () =>
      JSON.stringify(await knex('failures')).toLowerCase();
    return { knex, dump, ...stores };
  }

  it('applies the built-in rules and a rare pattern for good, and keeps ids and pins', async () => {
    const { failures, purges, dump } = await start();
    const pinned = failure('one', 'acme_1');
    await failures.save([pinned, ...failuresWith(9, 'password=alpha')]);
    await failures.pin(pinned.id, 'user:default/mock');
    expect(await purges.run(rulesOf(['acme_\\d']))).toEqual({
      changed: 10,
      held: [],
      isComplete: true,
    });
    expect(await dump()).not.toMatch(/alpha|acme/);
    expect(await failures.find(pinned.id)).toMatchObject({
      message: `${FILLER} [redacted]`,
      pinnedBy: 'user:default/mock',
    });
  });

  it.each([
    ['many rows', 'acme_\\d', 4],
    ['much of the text', 'the.*acme_\\d', 1],
  ])(
    'holds a pattern that takes %s until it is confirmed, and applies the others',
    async (_, pattern, count) => {
      const { failures, purges, dump } = await start();
      await failures.save([
        failure('one', 'zebra'),
        ...failuresWith(count, 'acme_1'),
      ]);
      const patterns = [pattern, 'zebra'];
      expect(await purges.run(rulesOf(patterns))).toEqual({
        changed: 1,
        held: [
          {
            id: patternId(pattern),
            table: 'failures',
            rows: count,
            total: count + 1,
          },
        ],
        isComplete: false,
      });
      expect(await dump()).toContain('acme_1');
      expect(await dump()).not.toContain('zebra');
      expect(await purges.run(rulesOf(patterns, [pattern]))).toEqual({
        changed: count,
        held: [],
        isComplete: true,
      });
      expect(await dump()).not.toContain('acme_1');
    },
  );

  it('is not needed to hide a text, from a search and its total too', async () => {
    const { failures, hiding } = await start();
    await failures.save(failuresWith(3, 'acme_1'));
    hiding.use(['acme_\\d']);
    expect(await failures.page(ALL, { limit: 2, search: 'acme_1' })).toEqual({
      items: [],
      total: 0,
    });
    const first = await failures.page(ALL, { limit: 2, search: 'bucket' });
    const second = await failures.page(ALL, {
      limit: 2,
      search: 'bucket',
      before: first.lastKey,
    });
    expect([first.total, second.lastKey]).toEqual([3, undefined]);
    expect(
      [...first.items, ...second.items].map(({ message }) => message),
    ).toEqual(Array(3).fill(`${FILLER} [redacted]`));
  });

  it('goes on from where it stopped, with two replicas at once, and past a damaged row', async () => {
    const { knex, failures, purges, dump } = await start();
    await failures.save(failuresWith(600, 'password=alpha'));
    await knex('failures')
      .where({ name: 'db7' })
      .update({ body: '{', search_text: '' });
    const stop = new AbortController();
    knex.on(
      'query',
      ({ sql }) => /^update .failures/.test(sql) && stop.abort(),
    );
    const first = await purges.run(rulesOf(), stop.signal);
    expect([first.changed < 300, first.isComplete]).toEqual([true, false]);
    const [one, two] = await Promise.all(
      [1, 2].map(() => purges.run(rulesOf())),
    );
    expect(first.changed + one.changed + two.changed).toBe(599);
    expect(await dump()).not.toContain('alpha');
    expect(await purges.run(rulesOf())).toMatchObject({
      changed: 0,
      isComplete: true,
    });
  });

  it('runs again when the last replica with other rules has left, and after a rollback', async () => {
    const { failures, purges, replicas } = await start();
    await replicas.beat({ id: 'old', role: 'both' });
    expect((await purges.run(rulesOf())).isComplete).toBe(false);
    await failures.save([failure('one', 'password=alpha')]);
    await replicas.leave('old');
    expect(await purges.run(rulesOf())).toMatchObject({
      changed: 1,
      isComplete: true,
    });

    await purges.run(rulesOf(['other']));
    await failures.save([failure('two', 'password=bravo')]);
    expect((await purges.run(rulesOf())).changed).toBe(1);
  });
});
