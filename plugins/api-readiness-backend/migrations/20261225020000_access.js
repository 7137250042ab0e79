// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('estate_access', table => {
    table.comment(
      'Roles and bindings, so that any replica can find a near miss',
    );
    table.text('estate').primary();
    table.text('objects').comment('JSON; null while they cannot be read');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('estate_access');
};
