// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('reviews', table => {
    table.comment('Reviews by owners. Rows are only ever added');
    table.increments('id');
    table.text('body').notNullable().comment('JSON');
  });

  await knex.schema.createTable('failures', table => {
    table.comment('Each distinct error, kept after its object is gone');
    table.text('id').primary();
    table.text('estate').notNullable();
    table.text('api').notNullable();
    table.text('namespace').notNullable().comment('Empty if it has none');
    table.text('state').notNullable().comment('ongoing or ended');
    table
      .text('likeness')
      .notNullable()
      .comment('Equal for one error of many objects');
    table.text('last_seen').notNullable().comment('ISO time');
    table.text('pinned_by');
    table.text('sort_key').notNullable();
    table.text('body').notNullable().comment('JSON');
    table.index(['estate', 'state'], 'failures_estate_state_idx');
    table.index(['sort_key'], 'failures_sort_key_idx');
  });

  await knex.schema.createTable('spans', table => {
    table.comment('The history of each API on each estate');
    table.increments('id');
    table
      .text('key')
      .notNullable()
      .unique()
      .comment('Makes a repeated write harmless');
    table.text('estate').notNullable();
    table.text('api').notNullable();
    table.text('until').comment('ISO time; null while it lasts');
    table.text('body').notNullable().comment('JSON');
    table.index(['estate', 'api', 'until'], 'spans_estate_api_until_idx');
    table.index(['api'], 'spans_api_idx');
  });

  await knex.schema.createTable('proofs', table => {
    table.comment('Healthy instances that met an open criterion');
    table.text('estate').notNullable();
    table.text('criterion').notNullable();
    table.text('body').notNullable().comment('JSON');
    table.primary(['estate', 'criterion']);
  });

  await knex.schema.createTable('notices', table => {
    table.comment('What owners have been told');
    table.text('key').primary();
    table.text('body').notNullable().comment('JSON');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const table of ['notices', 'proofs', 'spans', 'failures', 'reviews']) {
    await knex.schema.dropTable(table);
  }
};
