import { describeOnEachDatabase } from '../__testUtils__/databases';
import { MIGRATIONS } from './openStores';

const migrations = { directory: MIGRATIONS };

describeOnEachDatabase('the migration to plain names', open => {
  it('renames what is stored, gives reviews their readers, and leaves damaged rows as they are', async () => {
    const knex = await open();
    while (!(await knex.schema.hasTable('pull_requests')))
      await knex.migrate.up(migrations);
    const auditors = [{ subject: 'Group auditors' }];
    await knex('notices').insert([
      { key: 'a', body: '{"state":"blocked","toldAt":[1]}' },
      { key: 'b', body: '{"toldAt' },
    ]);
    await knex('estates').insert([
      { name: 'a', assessment: '{"footings":{"api":{}}}' },
      { name: 'b', assessment: '7' },
      { name: 'c', assessment: null },
    ]);
    const reviews = [
      '{"subject":"old"}',
      '{"subject":"old","readers":{}}',
      '{"subject":"damaged"}',
      '{"subject',
    ];
    await knex('reviews').insert(reviews.map(body => ({ body })));
    await knex('first_readers').insert([
      { subject: 'old', estate: 'a', readers: JSON.stringify(auditors) },
      { subject: 'damaged', estate: 'a', readers: '[' },
    ]);

    while (await knex.schema.hasTable('first_readers'))
      await knex.migrate.up(migrations);

    expect(await knex('notices').orderBy('key').pluck('body')).toEqual([
      '{"state":"blocked","sentAt":[1]}',
      '{"toldAt',
    ]);
    expect(await knex('estates').orderBy('name').pluck('assessment')).toEqual([
      '{"verdictBases":{"api":{}},"incidents":[]}',
      '7',
      null,
    ]);
    expect(await knex('reviews').orderBy('id').pluck('body')).toEqual([
      JSON.stringify({ subject: 'old', readers: { a: auditors } }),
      ...reviews.slice(1),
    ]);
  });
});
