// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('ready_times', table => {
    table.comment('How long the latest new instances took to become healthy');
    table.text('instance').primary();
    table.text('estate').notNullable();
    table.text('api').notNullable();
    table.text('ready_at').notNullable();
    table.integer('seconds').notNullable();
    table.index(['estate', 'api', 'ready_at'], 'ready_times_api_idx');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('ready_times');
};
