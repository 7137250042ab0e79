import { describeOnEachDatabase } from '../__testUtils__/databases';
import { MAX_PINS } from './FailureStore';
import { matching } from './filter';
import { instanceRow } from './InstanceStore';
import { openStores } from './openStores';
import { MAX_REVIEWS } from './ReviewStore';

const numbers = (count: number) =>
  `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < ${count})`;
const failureOf = (name: string) => ({
  id: 'f',
  estate: 'prod',
  api: name,
  namespace: name,
  name,
  place: [],
  summary: name,
  warnings: [],
  packages: [],
  defects: [],
  ongoing: true,
  firstSeen: '2020',
  lastSeen: '2020',
});

describeOnEachDatabase('the tables', open => {
  async function start() {
    const knex = await open();
    return { knex, ...(await openStores({ getClient: async () => knex })) };
  }

  it('refuse a review past the limit', async () => {
    const { knex, reviews } = await start();
    await knex.raw(
      `${numbers(MAX_REVIEWS - 1)} insert into reviews (body) select '{}' from numbers`,
    );
    await reviews.add({ subject: 's' }, 'last');
    await expect(reviews.add({ subject: 's' }, 'more')).rejects.toThrow(
      'at most 100,000 reviews',
    );
  });

  it('refuse a pin past the limit, until one is removed', async () => {
    const { knex, failures } = await start();
    await failures.save([failureOf('a')]);
    await knex.raw(
      `${numbers(MAX_PINS)} insert into failures (id, estate, api, namespace, state, group_key, last_seen, pinned_by, sort_key, body) select n, '', '', '', '', '', '', 'user', '', '{}' from numbers`,
    );
    await expect(failures.pin('f', 'user')).rejects.toThrow(
      'At most 10,000 failures',
    );
    await failures.pin('1', undefined);
    await failures.pin('f', 'user');
    expect((await failures.find('f'))?.pinnedBy).toBe('user');
  });

  it('take a NUL and half of a surrogate pair in any name', async () => {
    const { estates, leases, instances, failures, history, notices, reviews } =
      await start();
    const name = 'a\0b\ud83d';
    const lease = { estate: 'prod', holder: 'one' };
    const instance = {
      id: 'i',
      estate: 'prod',
      api: name,
      namespace: name,
      name,
      state: 'failing',
      nodes: [],
    };
    await leases.take(lease);
    for (const from of ['2020', '2021'])
      await estates.save(lease, {
        instances: [instanceRow(instance)],
        failures: [failureOf(name)],
        spans: [
          {
            estate: 'prod',
            api: name,
            from,
            verdict: 'usable',
            reason: '',
            packages: [],
            packageChanges: [],
          },
        ],
      });
    await notices.swap(name, undefined, { state: 'blocked', sentAt: [] });
    await reviews.add(
      {
        subject: name,
        contentHash: 'h',
        outcome: 'endorsed',
        reviewer: 'user:default/a',
        at: '2020',
        comment: '',
        content: {},
      },
      'key',
    );

    expect(await instances.find(instance)).toEqual(instance);
    expect(
      (await failures.page(matching({}, []), { limit: 9 })).items,
    ).toMatchObject([{ name }]);
    expect(await history.currentOn('prod')).toMatchObject([
      { api: name, from: '2021' },
    ]);
    expect((await notices.recall([name])).get(name)?.state).toBe('blocked');
    expect((await reviews.newest([name])).get(name)).toMatchObject([
      { subject: name },
    ]);
  });
});
