// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('purges', table => {
    table.comment('How far stored text has been redacted again');
    table.text('rules').primary().comment('A hash of the rules');
    table.text('progress').notNullable().comment('JSON');
  });
  await knex.schema.createTable('dropped_failures', table => {
    table.comment('Where the cap has deleted failures');
    table.text('estate').notNullable();
    table.text('api').notNullable();
    table.text('namespace').notNullable().comment('Empty if it has none');
    table.text('dropped_at').notNullable().comment('ISO time of the latest');
    table.primary(['estate', 'api', 'namespace']);
  });
  await knex.schema.createTable('departed_estates', table => {
    table.comment('Estates that have left the config, and whose past is kept');
    table.text('estate').primary();
    table.text('left_at').notNullable().comment('ISO time');
  });
  await knex.schema.alterTable('replicas', table => {
    table.text('rules').comment('A hash of its rules of redaction');
  });
  await knex.schema.alterTable('reviews', table => {
    table
      .integer('rewrites')
      .notNullable()
      .defaultTo(0)
      .comment('How often a purge or a rename has changed it');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.alterTable('reviews', table => {
    table.dropColumn('rewrites');
  });
  await knex.schema.alterTable('replicas', table => {
    table.dropColumn('rules');
  });
  for (const table of ['departed_estates', 'dropped_failures', 'purges'])
    await knex.schema.dropTable(table);
};
