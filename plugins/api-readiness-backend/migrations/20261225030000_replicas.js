// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('replicas', table => {
    table.comment('The backend processes that share the estates');
    table.text('id').primary();
    table.bigInteger('seen_at').notNullable().comment('Unix milliseconds');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('replicas');
};
