// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('setup_changes', table => {
    table.comment('The changes of pins, packages, Compositions and schemas');
    table.text('estate').notNullable();
    table.text('api').notNullable();
    table.text('id').notNullable();
    table.text('at').notNullable().comment('ISO time');
    table.text('body').notNullable().comment('JSON');
    table.primary(['estate', 'api', 'id']);
    table.index(['estate', 'api', 'at'], 'setup_changes_lane_idx');
  });
  await knex.schema.alterTable('spans', table => {
    table.index(['estate', 'api', 'id'], 'spans_lane_idx');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.alterTable('spans', table => {
    table.dropIndex(['estate', 'api', 'id'], 'spans_lane_idx');
  });
  await knex.schema.dropTable('setup_changes');
};
