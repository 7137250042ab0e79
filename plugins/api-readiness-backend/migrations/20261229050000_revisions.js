// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('revisions', table => {
    table.comment('Tells every replica that something stored has changed');
    table.text('topic').primary();
    table.text('revision').notNullable();
    table
      .text('seen_at')
      .comment('For an estate: when a backend last watched it');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('revisions');
};
