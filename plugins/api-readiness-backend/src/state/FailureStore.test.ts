import { describeOnEachDatabase } from '../__testUtils__/databases';
import { MAX_READ } from './FailureStore';
import { matching } from './filter';
import { MIGRATIONS, openStores } from './openStores';

const failure = (name, message, namespace = 'shop') => ({
  id: name,
  estate: 'prod',
  api: 'a',
  namespace,
  name,
  place: [{ kind: 'Queue', name: `${name}-x7k2p` }],
  summary: 'Synced=False',
  message,
  warnings: name === 'disk' ? [{ reason: 'Evicted', message: 'pressure' }] : [],
  packages: [],
  firstSeen: '2020-01-01T00:00:00Z',
  lastSeen: '2020-01-01T00:00:00Z',
});
const FAILURES = [
  failure('disk', 'Volume is 100% full\0!'),
  failure('login', `User "o'brien" lacks db_owner in C:\\data?`),
  failure('umlaut', 'Größe überschritten: ОШИБКА, 1000 full, dbXowner'),
  failure('other', 'Volume is 100% full\0!', 'bank'),
];
const SEARCHES = {
  'FULL volume': ['disk'],
  '100%': ['disk'],
  '!': ['disk'],
  db_owner: ['login'],
  '"O\'Brien"': ['login'],
  'c:\\data?': ['login'],
  'GRÖSSE U\u0308BERSCHRITTEN ошибка': ['umlaut'],
  'shop/login': ['login'],
  'disk-x7k2p': ['disk'],
  'evicted pressure': ['disk'],
  ' ': ['disk', 'login', 'umlaut'],
  bank: [],
  firstSeen: [],
};

describeOnEachDatabase('kept failures', open => {
  it('are searched a stretch at a time if they are very many, and none is missed', async () => {
    const knex = await open();
    const { failures } = await openStores({ getClient: async () => knex });
    await knex.raw(
      `with recursive numbers(n) as (select 2 union all select n + 1 from numbers where n < ${MAX_READ})
      insert into failures (id, estate, api, namespace, state, group_key, last_seen, sort_key, body)
      select n, 'prod', 'a', '', 'ended', '', '', '2021 ' || n, '' from numbers`,
    );
    await failures.save(FAILURES);
    const page = query =>
      failures.page(matching({}, []), { limit: 9, ...query });
    expect(await page({})).toMatchObject({
      total: MAX_READ,
      isTotalPartial: true,
    });
    // The newest of the four ends the first stretch.
    const first = await page({ search: 'full' });
    expect(first).toMatchObject({
      items: [{ id: 'umlaut' }],
      isTotalPartial: true,
    });
    expect(await page({ search: 'full', before: first.lastKey })).toMatchObject(
      {
        items: [{ id: 'other' }, { id: 'disk' }],
        lastKey: undefined,
      },
    );
  });

  it('are found by their words and names, also if they were stored before the search was', async () => {
    const knex = await open();
    const { failures } = await openStores({ getClient: async () => knex });
    await failures.save(FAILURES);
    const filter = matching({ namespace: 'shop' }, []);
    async function searchAll() {
      const found = {};
      for (const search of Object.keys(SEARCHES)) {
        const { items } = await failures.page(filter, { limit: 9, search });
        found[search] = items.map(({ id }) => id).sort();
      }
      return found;
    }
    expect(await searchAll()).toEqual(SEARCHES);

    const migration = require(
      `${MIGRATIONS}/20261229020000_evidence_search.js`,
    );
    await migration.down(knex);
    await migration.up(knex);
    expect(await searchAll()).toEqual(SEARCHES);

    expect([
      (await failures.distinct(matching({}, []))).length,
      (await failures.distinct(matching({ namespace: 'bank' }, []))).length,
    ]).toEqual([3, 1]);

    await failures.save([
      { ...failure('db', 'dial 10.0.0.5'), latestMessage: 'dial 10.0.0.9' },
    ]);
    expect(
      await failures.page(filter, { limit: 9, search: '10.0.0.9' }),
    ).toMatchObject({ total: 1 });
  });
});
