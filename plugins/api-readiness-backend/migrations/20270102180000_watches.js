// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('watches', table => {
    table.comment('Who waits for an API to become requestable on an estate');
    table.text('id').primary().comment('Random. It scopes the notification');
    table.text('user_ref').notNullable();
    table.text('api').notNullable();
    table.text('estate').notNullable();
    table
      .bigInteger('requestable_since')
      .comment('Unix milliseconds; null while the API is not requestable');
    table
      .bigInteger('claimed_at')
      .comment('Unix milliseconds; set while its notification is being sent');
    table.unique(['api', 'estate', 'user_ref']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('watches');
};
