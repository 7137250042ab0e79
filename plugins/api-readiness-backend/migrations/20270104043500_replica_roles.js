// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('replicas', table => {
    table
      .text('role')
      .notNullable()
      .defaultTo('both')
      .comment('serve, watch or both');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.alterTable('replicas', table => {
    table.dropColumn('role');
  });
};
