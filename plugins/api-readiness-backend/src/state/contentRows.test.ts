import { deflateSync } from 'node:zlib';
import { apiTypeSchema } from 'backstage-plugin-api-readiness-common/internal';
import { describeOnEachDatabase } from '../__testUtils__/databases';
import { loadStatus, saveAssessment } from '../__testUtils__/status';
import { EstateLoader } from './EstateLoader';
import { MIGRATIONS, openStores } from './openStores';

const migrations = { directory: MIGRATIONS };
const lease = { estate: 'prod', holder: 'one' };
const DETAILS = Array.from({ length: 150 }, (_, index) => ({
  summary: 'Denied',
  namespace: `team-${index}`,
}));

const observedAt = '2026-01-01T00:00:00Z';
const assessmentWith = (pastCap, times = {}) => ({
  observedAt,
  judgedAt: observedAt,
  packages: [],
  verdictBases: { a: { packages: [] } },
  apis: {
    a: {
      verdict: 'degraded',
      instances: {},
      findings: [{ pastCap }, {}],
      ...times,
    },
  },
  incidents: [{ pastCap }],
});
const withDetails = details => assessmentWith({ cap: 20, details });

describeOnEachDatabase("an estate's rows", open => {
  it('are made by the migrations, which pass over damage, and joined by their rollback', async () => {
    const knex = await open();
    while (!(await knex.schema.hasTable('estate_ids')))
      await knex.migrate.up(migrations);
    await knex.migrate.down(migrations);
    const packed = deflateSync(JSON.stringify(DETAILS)).toString('base64');
    const assessment = assessmentWith({ cap: 20, packed }, { observedAt });
    const definitions = ['b', 'a'].map(id => ({
      id,
      type: apiTypeSchema.options[0],
      group: 'g',
      kind: id,
      schema: {},
      servedSchemas: {},
    }));
    await knex('estates').insert([
      { name: 'damaged', assessment: '{"pastCap":{"packed', definitions: '[' },
      {
        name: 'prod',
        assessment: JSON.stringify(assessment),
        definitions: JSON.stringify(definitions),
      },
    ]);
    await knex('repositories').insert({
      name: 'r',
      revision: '1',
      tried_at: 0,
    });

    const stores = await openStores({ getClient: async () => knex });
    const loader = new EstateLoader(stores);
    expect(await loader.load('prod')).toEqual({
      assessment: withDetails(DETAILS),
    });
    expect(await loader.definitions('prod')).toEqual(definitions);
    expect(await loader.load('damaged')).toEqual({});
    expect(await stores.revisions.of('repository r')).toBeDefined();

    await knex.migrate.rollback(migrations);
    const row = await knex('estates').where({ name: 'prod' }).first();
    expect(
      [row.assessment, row.definitions].map(text => JSON.parse(text)),
    ).toEqual([assessment, definitions]);
  });

  it('hold a detail for as long as it lasts, are stored again if damaged, and follow a rename', async () => {
    const knex = await open();
    const stores = await openStores({ getClient: async () => knex });
    await stores.leases.take(lease);
    const save = details => saveAssessment(stores, lease, withDetails(details));
    const load = async name => (await loadStatus(stores, name)).assessment;
    await save(DETAILS);
    const few = DETAILS.slice(0, 3);
    await save(few);
    expect(await knex('finding_details')).toHaveLength(3);
    expect(JSON.stringify(await knex('assessment_rows'))).not.toContain(
      'team-',
    );

    await knex('finding_details')
      .where('body', 'like', '%team-0%')
      .update({ body: '{"summary":"Other"}' });
    expect(await load('prod')).toEqual(withDetails(few.slice(1)));
    await save(few);
    await stores.formerEstates.rename('prod', 'eu');
    expect(await load('eu')).toEqual(withDetails(few));
  });

  it('are listed again if a write replaces one while they are being read', async () => {
    const knex = await open();
    const stores = await openStores({ getClient: async () => knex });
    await stores.leases.take(lease);
    await saveAssessment(stores, lease, withDetails([]));
    const next = withDetails(DETAILS);
    jest
      .spyOn(stores.estates, 'rows')
      .mockImplementationOnce(async (...query) => {
        await saveAssessment(stores, lease, next);
        return stores.estates.rows(...query);
      });
    expect((await loadStatus(stores, 'prod')).assessment).toEqual(next);
  });
});
