import { deflateSync } from 'node:zlib';
import { describeOnEachDatabase } from '../__testUtils__/databases';
import { MIGRATIONS, openStores } from './openStores';

const migrations = { directory: MIGRATIONS };
const lease = { estate: 'prod', holder: 'one' };
const DETAILS = Array.from({ length: 150 }, (_, index) => ({
  summary: 'Denied',
  namespace: `team-${index}`,
}));

const assessmentWith = pastCap => ({
  packages: [],
  verdictBases: {},
  apis: {
    a: { verdict: 'degraded', instances: {}, findings: [{ pastCap }, {}] },
  },
  incidents: [{ pastCap }],
});
const withDetails = details => assessmentWith({ cap: 20, details });

describeOnEachDatabase('the details past a cap', open => {
  it('are unpacked by the migration, which leaves damaged rows as they are, and packed by its rollback', async () => {
    const knex = await open();
    while (!(await knex.schema.hasTable('estate_ids')))
      await knex.migrate.up(migrations);
    await knex.migrate.down(migrations);
    const packed = deflateSync(JSON.stringify(DETAILS)).toString('base64');
    const rows = [
      { name: 'damaged', assessment: '{"pastCap":{"packed' },
      {
        name: 'prod',
        assessment: JSON.stringify(assessmentWith({ cap: 20, packed })),
      },
    ];
    await knex('estates').insert(rows);
    await knex('repositories').insert({
      name: 'r',
      revision: '1',
      tried_at: 0,
    });

    const { estates, revisions } = await openStores({
      getClient: async () => knex,
    });
    expect((await estates.load('prod')).assessment).toEqual(
      withDetails(DETAILS),
    );
    expect(await revisions.of('repository r')).toBeDefined();

    await knex.migrate.rollback(migrations);
    expect(
      await knex('estates').orderBy('name').select('name', 'assessment'),
    ).toEqual(rows);
  });

  it('have a row each for as long as they last, are stored again if damaged, and follow a rename', async () => {
    const knex = await open();
    const { estates, leases, formerEstates } = await openStores({
      getClient: async () => knex,
    });
    await leases.take(lease);
    const save = details =>
      estates.save(lease, { status: { assessment: withDetails(details) } });
    const load = async name => (await estates.load(name)).assessment;
    await save(DETAILS);
    const few = DETAILS.slice(0, 3);
    await save(few);
    expect(await knex('finding_details')).toHaveLength(3);
    expect(JSON.stringify(await knex('estates'))).not.toContain('team-');

    await knex('finding_details')
      .where('body', 'like', '%team-0%')
      .update({ body: '{' });
    expect(await load('prod')).toEqual(withDetails(few.slice(1)));
    await save(few);
    await formerEstates.rename('prod', 'eu');
    expect(await load('eu')).toEqual(withDetails(few));
  });
});
