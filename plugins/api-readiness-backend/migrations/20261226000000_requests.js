// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('requests', table => {
    table.comment('Who asked for what, where and when. Never a spec');
    table.text('id').primary();
    table.text('requester').notNullable().comment('A user, in lower case');
    table.text('target').notNullable().comment('Equal for one object');
    table.text('requested_at').notNullable().comment('ISO time');
    table
      .boolean('is_followed')
      .notNullable()
      .comment('False once it has ended, and its requester has been told');
    table.text('body').notNullable().comment('JSON');
    table.index(['requester', 'requested_at'], 'requests_requester_idx');
    table.index(['target'], 'requests_target_idx');
    table.index(['is_followed'], 'requests_is_followed_idx');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('requests');
};
