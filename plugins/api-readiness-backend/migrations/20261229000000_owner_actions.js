// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('owner_actions', table => {
    table.comment('Pull requests of owners, until they merge or close');
    table.text('id').primary().comment('Equal for one pull request');
    table.text('body').notNullable().comment('JSON');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('owner_actions');
};
