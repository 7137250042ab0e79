// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('reviews', table => {
    table.text('key').comment('Makes a repeated write harmless');
    table.unique(['key'], { indexName: 'reviews_key_idx' });
  });
  await knex.schema.createTable('first_readers', table => {
    table.comment(
      'For a review that recorded no readers: those first seen after it',
    );
    table.text('subject').notNullable();
    table.text('estate').notNullable();
    table.text('readers').notNullable().comment('JSON');
    table.primary(['subject', 'estate']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('first_readers');
  await knex.schema.alterTable('reviews', table => {
    table.dropUnique(['key'], 'reviews_key_idx');
  });
  await knex.schema.alterTable('reviews', table => {
    table.dropColumn('key');
  });
};
