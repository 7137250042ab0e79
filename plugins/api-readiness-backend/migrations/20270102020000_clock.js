// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('trusted_time', table => {
    table.comment('One row: the time that deletes go by, in Unix milliseconds');
    table.integer('id').primary();
    table.bigInteger('time').notNullable();
    table
      .bigInteger('last_run')
      .notNullable()
      .comment('The clock, at the last run');
    table
      .bigInteger('candidate')
      .notNullable()
      .comment('What the clock has jumped to');
    table
      .integer('runs')
      .notNullable()
      .comment('How long that jump has lasted');
  });
  await knex.schema.alterTable('notices', table => {
    table
      .bigInteger('claimed_at')
      .comment('Unix milliseconds; set while its notification is being sent');
    table
      .bigInteger('signalled_at')
      .comment('Unix milliseconds; when its subject last existed');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.alterTable('notices', table => {
    table.dropColumns('claimed_at', 'signalled_at');
  });
  await knex.schema.dropTable('trusted_time');
};
