// @ts-check

/**
 * SQLite keeps a row's columns in order, so to reach a small one it reads all the large ones before it.
 * This index holds what every request asks of the estates. PostgreSQL keeps large values apart, and needs none.
 *
 * @param {import('knex').Knex} knex
 */
exports.up = async function up(knex) {
  if (knex.client.dialect === 'sqlite3')
    await knex.raw(
      'create index estates_heads_idx on estates (name, revision, definitions_revision, (error is not null and definitions is null))',
    );
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.raw('drop index if exists estates_heads_idx');
};
