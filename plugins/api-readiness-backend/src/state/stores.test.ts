import fs from 'node:fs';
import { contentOf } from 'api-readiness-engine';
import { stopDatabaseClock } from 'api-readiness-test-support';
import { describeOnEachDatabase } from '../__testUtils__/databases';
import { saveAssessment } from '../__testUtils__/status';
import { instanceRow } from './InstanceStore';
import { LeaseLostError } from './LeaseStore';
import { MIGRATIONS, openStores } from './openStores';

const assessment = {
  observedAt: '2026-09-28T12:00:00Z',
  packages: [],
  apis: {},
  verdictBases: {},
};
const instance = (name, state = 'healthy') => ({
  id: name,
  estate: 'prod',
  api: 'a',
  name,
  state,
  nodes: [],
});
const failure = {
  id: 'f',
  estate: 'prod',
  api: 'a',
  name: 'a',
  place: [],
  warnings: [],
  packages: [],
  summary: 'Synced=False',
  ongoing: true,
  lastSeen: '2020-01-01T00:00:00Z',
};
const [first, second] = ['one', 'two'].map(holder => ({
  estate: 'prod',
  holder,
}));

describeOnEachDatabase('the stores', open => {
  const openWith = knex => openStores({ getClient: async () => knex });
  afterEach(() => jest.restoreAllMocks());

  it('start to age a failure only when its estate is forgotten', async () => {
    const { failures } = await openWith(await open());
    await failures.save([failure]);
    await failures.prune('2021-01-01T00:00:00Z', 10);
    expect(await failures.find('f')).toMatchObject({ ongoing: false });
    await failures.prune('2999-01-01T00:00:00Z', 10);
    expect(await failures.find('f')).toBeUndefined();
  });

  it('name the unseen estates without reading their verdicts', async () => {
    const knex = await open();
    const { estates, leases } = await openWith(knex);
    await leases.take(first);
    await estates.saveFault(first, { message: 'm' });
    let query;
    knex.once('query', ({ sql }) => (query = sql));
    expect(await estates.unseen()).toEqual(['prod']);
    const isSqlite = knex.client.dialect === 'sqlite3';
    const plan = isSqlite && (await knex.raw(`explain query plan ${query}`));
    expect(/INDEX estates_unseen_idx/.test(JSON.stringify(plan))).toBe(
      isSqlite,
    );
  });

  it('migrate down and up again, with rows in place', async () => {
    const knex = await open();
    const stores = await openWith(knex);
    await stores.leases.take(first);
    await saveAssessment(stores, first, assessment);
    await stores.instances.apply([instance('a')], []);
    await stores.repositories.saveError('r', Date.now(), {
      message: 'm',
      next: 'n',
    });

    expect(await (await openWith(knex)).instances.ofEstate('prod')).toEqual([
      instance('a'),
    ]);
    const review = { subject: 's', at: 't', content: {}, comment: 'Fine' };
    await stores.reviews.add(review, 'key');
    await stores.notices.swap('k', undefined, { state: 'blocked' });
    await stores.estates.save(first, {
      failures: [failure],
      spans: [{ estate: 'prod', api: 'a', from: 't' }],
      proofs: [{ estate: 'prod', criterion: 'c' }],
    });
    expect(
      (await (await openWith(knex)).reviews.newest(['s'])).get('s'),
    ).toEqual([review]);

    // Each step down and up again keeps the rows of the steps before it.
    for (const later of fs.readdirSync(MIGRATIONS).slice(1).keys()) {
      for (let step = 0; step <= later; step++)
        await knex.migrate.down({ directory: MIGRATIONS });
      expect(await (await openWith(knex)).instances.ofEstate('prod')).toEqual([
        instance('a'),
      ]);
    }
    await knex.migrate.rollback({ directory: MIGRATIONS }, true);
    expect(
      await Promise.all(
        ['estates', 'instances', 'repositories'].map(table =>
          knex.schema.hasTable(table),
        ),
      ),
    ).toEqual([false, false, false]);
    expect(await (await openWith(knex)).estates.unseen()).toEqual([]);
  });

  it('give an estate one writer, and refuse the writes of one whose lease ran out', async () => {
    const knex = await open();
    const { estates, leases, instances } = await openWith(knex);
    expect(
      (await Promise.all([leases.take(first), leases.take(second)])).sort(),
    ).toEqual([false, true]);
    await Promise.all([leases.release(first), leases.release(second)]);
    expect([
      await leases.take(second, true),
      await leases.take(first),
      await leases.renew([first, second]),
      await leases.take(second),
    ]).toEqual([false, true, [first], false]);

    jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 31_000);
    await stopDatabaseClock(knex, new Date(Date.now()));
    expect([await leases.take(second), await leases.renew([first])]).toEqual([
      true,
      [],
    ]);
    await expect(
      estates.save(first, {
        instances: [instanceRow(instance('late'))],
      }),
    ).rejects.toThrow(LeaseLostError);
    await estates.saveHeartbeat(second, { seenAt: 'new' });
    await expect(
      estates.saveHeartbeat(first, { seenAt: 'late' }),
    ).rejects.toThrow(LeaseLostError);
    expect(await estates.heartbeat('prod')).toEqual({ seenAt: 'new' });
    expect(await instances.ofEstate('prod')).toEqual([]);
  });

  it('let one of two replicas claim a notice', async () => {
    const { notices } = await openWith(await open());
    const race = async (from, to) =>
      (
        await Promise.all([
          notices.swap('k', from, to),
          notices.swap('k', from, to),
        ])
      ).sort();
    expect([
      await race(undefined, { state: 'a' }),
      await race({ state: 'a' }, { state: 'b' }),
    ]).toEqual([
      [false, true],
      [false, true],
    ]);
  });

  it('keep a newer read of a repository from being overwritten by one that began before it', async () => {
    const { repositories } = await openWith(await open());
    await repositories.saveRead('r', 2000, {
      content: { ...contentOf([]), pins: ['new'] },
    });
    await repositories.saveRead('r', 1000, { content: { pins: ['old'] } });
    await repositories.saveError('r', 1000, { message: 'old' });
    expect(await repositories.load('r')).toMatchObject({
      content: { pins: ['new'] },
      error: undefined,
    });
  });

  it('page instances, the most urgent first, past one batch', async () => {
    const { instances } = await openWith(await open());
    await instances.apply(
      Array.from({ length: 250 }, (_, i) => instance(`i-${i}`)),
      [],
    );
    await instances.apply([instance('i-99', 'failing')], ['i-0']);
    const filter = { column: 'api', values: ['a'] };
    const one = await instances.page(filter, 200);
    const two = await instances.page(filter, 200, one.lastKey);
    expect([one.items[0].name, one.total, two.lastKey]).toEqual([
      'i-99',
      249,
      undefined,
    ]);
    expect(
      new Set([...one.items, ...two.items].map(item => item.name)).size,
    ).toBe(249);
  });

  it('forget what left the config, once no replica reads it', async () => {
    const knex = await open();
    const stores = await openWith(knex);
    const { estates, leases, repositories, instances } = stores;
    await leases.take(first);
    await saveAssessment(stores, first, assessment);
    await instances.apply([instance('a')], []);
    await repositories.saveError('r', Date.now(), { message: 'm' });
    const left = async (before: number) => {
      await estates.prune([], before);
      await repositories.prune([], before);
      return [
        await knex('estates'),
        await knex('revisions'),
        await knex('assessment_rows'),
        await instances.ofEstate('prod'),
        await repositories.heads(),
      ].flat().length;
    };
    expect(await left(Date.now() - 60_000)).toBe(6);
    expect(await left(Date.now() + 60_000)).toBe(0);
  });
});
