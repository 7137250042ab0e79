// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('series', table => {
    table.comment('An API on an estate, for which daily totals are kept');
    table.text('id').primary();
    table.text('estate').notNullable();
    table.text('api').notNullable();
    table
      .text('state')
      .comment('JSON: what is being followed. Null once the series has ended');
    table.boolean('is_sample').notNullable().defaultTo(false);
    table.index(['estate', 'api'], 'series_estate_idx');
  });
  await knex.schema.createTable('daily_totals', table => {
    table.comment(
      'The running totals of a series, for each day on which they changed',
    );
    table.text('series').notNullable();
    table.text('day').notNullable();
    table.text('body').notNullable();
    table.primary(['series', 'day']);
  });

  const times = await knex('ready_times').orderBy('ready_at');
  for (const own of Map.groupBy(
    times,
    ({ estate, api }) => `${estate} ${api}`,
  ).values())
    await knex('series').insert({
      id: own[0].instance,
      estate: own[0].estate,
      api: own[0].api,
      state: JSON.stringify({
        seconds: own.map(({ seconds }) => Number(seconds.toPrecision(2))),
      }),
    });
  await knex.schema.dropTable('ready_times');
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await require('./20270102175500_ready_times').up(knex);
  await knex.schema.dropTable('daily_totals');
  await knex.schema.dropTable('series');
};
