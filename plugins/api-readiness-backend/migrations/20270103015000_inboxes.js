// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('inbox_looks', table => {
    table.comment('What each user last saw in the inbox');
    table.text('user_ref').notNullable();
    table.text('scope').notNullable();
    table.bigInteger('looked_at').notNullable().comment('Unix milliseconds');
    table.text('body').notNullable().comment('JSON');
    table.primary(['user_ref', 'scope']);
  });
  await knex.schema.createTable('weekly_inboxes', table => {
    table.comment('Who gets their inbox as a weekly notification');
    table.text('user_ref').primary();
    table.text('owner').notNullable().comment('JSON: what the user owns');
    table.bigInteger('due_at').notNullable().comment('Unix milliseconds');
    table
      .bigInteger('claimed_at')
      .comment('Unix milliseconds; set while its notification is being sent');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('weekly_inboxes');
  await knex.schema.dropTable('inbox_looks');
};
