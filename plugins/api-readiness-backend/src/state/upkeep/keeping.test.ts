import { carriedKey, failureId, planNotices } from 'api-readiness-engine';
import { describeOnEachDatabase } from '../../__testUtils__/databases';
import { loadStatus, saveAssessment } from '../../__testUtils__/status';
import { matching } from '../filter';
import { openStores } from '../openStores';
import {
  COPIED_TABLES,
  PURGED_TABLES,
  TABLES_WITHOUT_TEXT,
} from './purgedTables';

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
  return { ...rest, id: failureId(rest.estate, rest) };
}

const span = (estate, from) => ({
  estate,
  api: 'a',
  from,
  verdict: 'usable',
  reason: 'Healthy.',
  packages: [],
});

describeOnEachDatabase('what is kept', open => {
  async function start() {
    const knex = await open();
    const stores = await openStores({ getClient: async () => knex });
    await stores.leases.take(lease);
    const kept = async (where = {}) =>
      (await stores.failures.page(matching(where, []), { limit: 999 })).items;
    return { knex, kept, ...stores };
  }

  it('has no table or column that a purge forgets', async () => {
    const { knex } = await start();
    const textsOf = Map.groupBy(
      [...PURGED_TABLES, ...COPIED_TABLES],
      ({ name }) => name,
    );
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
    ).toEqual([...textsOf.keys(), ...TABLES_WITHOUT_TEXT].sort());

    const others = new Set();
    for (const [name, parts] of textsOf)
      for (const column of Object.keys(await knex(name).columnInfo()))
        if (!parts.some(({ texts }) => column in texts)) others.add(column);
    // Names, states, hashes and times, and `search_text`, which is made again from the body.
    expect([...others].sort().join(' ')).toBe(
      'api created_at definitions due_at estate etag group_key holder id is_action key last_seen lease_until name namespace namespaces pinned_by read_at search_text seen_at sort_key source state subject_key tried_at until version',
    );
  });

  it('has its details past a cap hidden, and remembers who was told of an incident whose id changes', async () => {
    const stores = await start();
    const { knex, purges, notices, hiding } = stores;
    const details = [{ summary: 'Denied', error: 'password=alpha' }];
    const assessment = {
      apis: {},
      verdictBases: {},
      packages: [],
      incidents: [{ pastCap: { cap: 0, details } }],
    };
    await saveAssessment(stores, lease, assessment);
    await notices.swap('incident old team', undefined, {
      state: 'since 1',
      sentAt: [1],
    });
    hiding.use([]);
    expect(
      await purges.run({ id: 'new', patterns: [], confirmed: [] }),
    ).toMatchObject({ waitsFor: 'prod', isComplete: false });
    const [{ pastCap }] = (await loadStatus(stores, 'prod')).assessment
      .incidents;
    expect(pastCap.details).toEqual([
      { summary: 'Denied', error: 'password=[redacted]' },
    ]);

    const memory = await notices.recall(await knex('notices').pluck('key'));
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
    await estates.prune([], Date.now());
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

  it('keeps its id through renames, and gives another to an estate that takes an old name', async () => {
    const { estates, failures, formerEstates, kept } = await start();
    const pinned = failure('disk full');
    await estates.save(lease, { failures: [pinned] });
    await failures.pin(pinned.id, 'user:default/mock');
    await formerEstates.rename('prod', 'eu');
    await formerEstates.rename('eu', 'west');
    expect(await kept()).toEqual([
      { ...pinned, estate: 'west', pinnedBy: 'user:default/mock' },
    ]);
    expect(await formerEstates.idOf('west')).toBe('prod');
    expect(await formerEstates.idOf('prod')).not.toBe('prod');
  });

  it('keeps the id of a name that has been read already, and forgets the instance ids of older requests', async () => {
    const stores = await start();
    const { leases, formerEstates, requests } = stores;
    const eu = { estate: 'eu', holder: 'two' };
    await leases.take(eu);
    await saveAssessment(stores, eu, { apis: {}, packages: [] });
    const request = {
      id: 'r',
      requester: 'u',
      requestedAt: PAST,
      estate: 'prod',
      api: 'a',
      name: 'n',
    };
    await requests.add({ ...request, before: { id: 'i', generation: 2 } });
    await formerEstates.rename('prod', 'eu');
    expect(await formerEstates.idOf('eu')).toBe('eu');
    expect((await requests.page('u', 1)).items[0].before).toEqual({
      generation: 2,
    });
  });

  it('follows a rename, also to a name that has been read already, and stops the old writer', async () => {
    const stores = await start();
    const { estates, leases, formerEstates, history, requests, reviews } =
      stores;
    await estates.save(lease, {
      failures: [failure('disk full', { firstSeen: PAST })],
      spans: [span('prod', '2020'), span('prod', '2022')],
    });
    await history.addSpans([span('eu', '2021')]);
    await stores.failures.save([failure('disk full', { estate: 'eu' })]);
    await reviews.add(
      { subject: 's', at: PAST, content: {}, readers: { prod: [] } },
      'k',
    );
    const request = {
      id: 'r',
      requester: 'u',
      requestedAt: PAST,
      estate: 'prod',
      api: 'a',
      name: 'n',
    };
    await requests.add({ ...request, before: { id: 'i', generation: 2 } });
    const revision = await stores.revisions.of('reviews');

    await Promise.all([1, 2].map(() => formerEstates.rename('prod', 'eu')));
    expect(await stores.kept()).toMatchObject([
      { estate: 'eu', firstSeen: PAST },
    ]);
    expect((await history.page(matching({}, []), { limit: 9 })).items).toEqual([
      span('eu', '2021'),
      { ...span('eu', '2020'), until: '2021' },
    ]);
    expect((await reviews.newest(['s'])).get('s')[0].readers).toEqual({
      eu: [],
    });
    expect(await stores.revisions.of('reviews')).not.toBe(revision);
    const moved = {
      ...request,
      estate: 'eu',
      before: { id: 'i', generation: 2 },
    };
    expect(await requests.forSameObject(moved)).toMatchObject([
      { request: moved },
    ]);
    expect([await leases.renew([lease]), await leases.take(lease)]).toEqual([
      [],
      false,
    ]);
  });
});
