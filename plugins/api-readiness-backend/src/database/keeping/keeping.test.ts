import { deflateSync, inflateSync } from 'node:zlib';
import {
  carriedKey,
  createRedactor,
  failureId,
  planNotices,
} from 'api-readiness-engine/internal';
import { describeOnEachDatabase } from '../../__testUtils__/databases';
import { matching } from '../filter';
import { openStores } from '../openStores';
import { PURGED_TABLES, TABLES_WITHOUT_TEXT } from './purgedTables';

const redact = createRedactor();
const FUTURE = '2999-01-01T00:00:00Z';
const PAST = '2000-01-01T00:00:00Z';
const lease = { estate: 'prod', holder: 'one' };

function failure(message, more = {}) {
  const rest = {
    estate: 'prod',
    api: 'a',
    namespace: 'shop',
    name: 'db',
    place: [{ kind: 'Database', name: 'db' }],
    summary: 'Synced=False',
    message,
    warnings: [],
    packages: [],
    defects: [],
    ongoing: false,
    firstSeen: '2020-01-02T00:00:00Z',
    lastSeen: '2020-01-02T00:00:00Z',
    ...more,
  };
  return { ...rest, id: failureId(rest) };
}

const span = (estate, from) => ({ estate, api: 'a', from, verdict: 'usable' });

describeOnEachDatabase('what is kept', open => {
  async function start() {
    const knex = await open();
    const stores = await openStores({ getClient: async () => knex });
    await stores.estates.take(lease);
    const kept = async (where = {}) =>
      (await stores.failures.page(matching(where, []), { limit: 999 })).items;
    return { knex, kept, ...stores };
  }

  it('has no table or column that a purge forgets', async () => {
    const { knex } = await start();
    const { rows } =
      knex.client.dialect === 'postgresql'
        ? await knex.raw(
            "select tablename as name from pg_tables where schemaname = 'public'",
          )
        : { rows: await knex('sqlite_master').where({ type: 'table' }) };
    expect(
      rows
        .map(({ name }) => name)
        .filter(name => !/^(knex|sqlite)_/.test(name))
        .sort(),
    ).toEqual(
      [...PURGED_TABLES.map(({ name }) => name), ...TABLES_WITHOUT_TEXT].sort(),
    );

    const others = new Set();
    for (const { name, texts } of PURGED_TABLES)
      for (const column of Object.keys(await knex(name).columnInfo()))
        if (!(column in texts)) others.add(column);
    // Names, states, hashes and times, and `search_text`, which is made again from the body.
    expect([...others].sort().join(' ')).toBe(
      'api created_at criterion definitions_revision due_at estate etag holder id is_action key last_seen lease_until likeness name namespace namespaces pinned_by read_at revision rewrites search_text seen_at sort_key source state tried_at until version',
    );
  });

  it('makes one failure of those that differed by a secret, with its pin and its first time', async () => {
    const { failures, purges, kept, knex, pullRequests } = await start();
    const pinned = failure('password=alpha', { firstSeen: PAST });
    await failures.save([
      pinned,
      failure('password=bravo', {
        ongoing: true,
        latestMessage: 'password=delta',
        warnings: [{ reason: 'Failed', message: 'token=echo' }],
      }),
    ]);
    await failures.pin(pinned.id, 'user:default/mock');
    await pullRequests.put(
      {
        id: 'x',
        source: 'repository r',
        state: 'open',
        action: { item: `failure:${pinned.id}` },
      },
      0,
    );
    expect(await purges.run('new', redact)).toBe(2);
    const { id } = failure('password=[redacted]');
    expect(await kept()).toMatchObject([
      { id, firstSeen: PAST, ongoing: true, pinnedBy: 'user:default/mock' },
    ]);
    expect(JSON.stringify(await knex('failures'))).not.toMatch(
      /alpha|bravo|delta|echo/i,
    );
    expect(await pullRequests.openActions()).toMatchObject([
      { action: { item: `failure:${id}` } },
    ]);
  });

  it('is purged where it is compressed, and its writer and readers start again', async () => {
    const { estates, purges, notices } = await start();
    const packed = deflateSync('[{"error":"password=alpha"}]').toString(
      'base64',
    );
    await estates.save(lease, {
      status: { assessment: { pastCap: { packed } } },
    });
    await notices.swap('incident old team', undefined, {
      state: 'since 1',
      toldAt: [1],
    });
    const [before] = await estates.heads();
    await purges.run('new', redact);
    const { pastCap } = (await estates.load('prod')).assessment;
    expect(String(inflateSync(Buffer.from(pastCap.packed, 'base64')))).toBe(
      '[{"error":"password=[redacted]"}]',
    );
    expect((await estates.heads())[0].revision).not.toBe(before.revision);
    expect(await estates.renew(lease)).toBe(false);

    const memory = await notices.all();
    const due = ['since 1', 'since 2'].map(state =>
      planNotices(
        [
          {
            key: 'incident new team',
            formerKey: carriedKey('team', state),
            state,
            news: { owners: ['team'] },
          },
        ],
        memory,
        Date.now(),
        0,
      ).some(({ isDue }) => isDue),
    );
    expect(due).toEqual([false, true]);
  });

  it('is purged from where a purge stopped, by two replicas at once', async () => {
    const { instances, purges } = await start();
    await instances.apply(
      Array.from({ length: 450 }, (_, index) => ({
        id: `i${index}`,
        estate: 'prod',
        api: 'a',
        name: 'n',
        state: 'failing',
        message: 'password=alpha',
      })),
      [],
    );
    let seen = 0;
    const dying = text => {
      if (++seen > 250) throw new Error('Killed');
      return redact(text);
    };
    await expect(purges.run('new', dying)).rejects.toThrow('Killed');
    const [one, two] = await Promise.all(
      [1, 2].map(() => purges.run('new', redact)),
    );
    expect(one + two).toBe(250);
    expect(JSON.stringify(await instances.ofEstate('prod'))).not.toContain(
      'alpha',
    );
    expect(await purges.run('new', dying)).toBe(0);
  });

  it('is purged again when the last replica with other rules has left, and after a rollback', async () => {
    const { failures, purges, replicas, kept } = await start();
    await replicas.beat('old');
    await purges.run('new', redact);
    await failures.save([failure('password=alpha')]);
    await replicas.leave('old');
    expect(await purges.run('new', redact)).toBe(1);

    await purges.run('old', text => text);
    await failures.save([failure('password=bravo')]);
    expect(await purges.run('new', redact)).toBe(1);
    expect(await kept()).toMatchObject([{ message: 'password=[redacted]' }]);
  });

  it.each(['estate', 'api', 'namespace'])(
    'keeps the only failure of another %s in a storm, and says where some were dropped',
    async column => {
      const { failures, kept } = await start();
      const storm = Array.from({ length: 200 }, (_, index) =>
        failure(`job q${index}zz was rejected`),
      );
      const elsewhere = { [column]: 'other' };
      await failures.save([
        ...storm,
        failure('disk full', {
          ...elsewhere,
          lastSeen: '2020-01-01T00:00:00Z',
        }),
      ]);
      await failures.prune(PAST, 50);
      expect([(await kept()).length, (await kept(elsewhere)).length]).toEqual([
        50, 1,
      ]);
      const dropped = where => failures.lastDroppedAt(matching(where, []));
      expect([await dropped({}), await dropped(elsewhere)]).toEqual([
        expect.any(String),
        undefined,
      ]);
      await failures.prune(FUTURE, 50);
      expect(await dropped({})).toBeUndefined();
    },
  );

  it('outlives its estate and its repository for the retention period, and no longer', async () => {
    const { knex, estates, notices, history, formerEstates, pullRequests } =
      await start();
    await estates.save(lease, {
      spans: [span('prod', new Date().toISOString())],
      proofs: [{ estate: 'prod', criterion: 'c' }],
    });
    for (const key of ['verdict a prod', 'verdict a not prod'])
      await notices.swap(key, undefined, { state: 'blocked' });
    await pullRequests.put(
      { id: 'x', source: 'repository gone', state: 'open' },
      0,
    );
    await knex('estates').update({ lease_until: 0 });
    await estates.prune([]);
    async function leftAfter(before) {
      await formerEstates.prune(before);
      await history.prune(before);
      await pullRequests.prune(before);
      const tables = ['spans', 'proofs', 'notices', 'pull_requests'];
      return Promise.all(tables.map(async name => (await knex(name)).length));
    }
    expect(await leftAfter(PAST)).toEqual([2, 1, 2, 1]);
    expect(await leftAfter(FUTURE)).toEqual([0, 0, 1, 0]);
  });

  it('follows a rename, also to a name that has been read already, and stops the old writer', async () => {
    const stores = await start();
    const { estates, formerEstates, history, requests, reviews } = stores;
    await estates.save(lease, {
      failures: [failure('disk full', { firstSeen: PAST })],
      spans: [span('prod', '2020'), span('prod', '2022')],
    });
    await history.addSpans([span('eu', '2021')]);
    await stores.failures.save([failure('disk full', { estate: 'eu' })]);
    await reviews.add({ subject: 's', readers: { prod: [] } }, 'k');
    const request = {
      id: 'r',
      requester: 'u',
      requestedAt: PAST,
      estate: 'prod',
      api: 'a',
      name: 'n',
    };
    await requests.add({ ...request, before: { id: 'i', generation: 2 } });
    const count = await reviews.count();

    await Promise.all([1, 2].map(() => formerEstates.rename('prod', 'eu')));
    expect(await stores.kept()).toMatchObject([
      { estate: 'eu', firstSeen: PAST },
    ]);
    expect((await history.page(matching({}, []), { limit: 9 })).items).toEqual([
      span('eu', '2021'),
      { ...span('eu', '2020'), until: '2021' },
    ]);
    expect((await reviews.all()).get('s')[0].readers).toEqual({ eu: [] });
    expect(await reviews.count()).not.toBe(count);
    const moved = { ...request, estate: 'eu', before: { generation: 2 } };
    expect(await requests.forSameObject(moved)).toMatchObject([
      { request: moved },
    ]);
    expect([await estates.renew(lease), await estates.take(lease)]).toEqual([
      false,
      false,
    ]);
  });
});
