// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('repositories', table => {
    table.comment('What each repository said when it was last read');
    table.text('name').primary();
    table
      .text('revision')
      .notNullable()
      .comment('Changes when anything but the times does');
    table.text('etag');
    table.text('content').comment('JSON');
    table.text('last_good_registers').comment('JSON');
    table.text('error').comment('JSON; set while it cannot be read');
    table.text('read_at').comment('ISO time of the last read that worked');
    table.bigInteger('tried_at').notNullable().comment('Unix milliseconds');
  });

  await knex.schema.createTable('estates', table => {
    table.comment('The last assessment of each estate, and who may write it');
    table.text('name').primary();
    table.text('holder').comment('The backend process that holds the lease');
    table
      .bigInteger('lease_until')
      .notNullable()
      .defaultTo(0)
      .comment('Unix milliseconds');
    table
      .text('revision')
      .notNullable()
      .defaultTo('')
      .comment('Changes with the assessment or the error');
    table.text('assessment').comment('JSON');
    table.text('error').comment('JSON; set while it cannot be read');
    table.text('definitions_revision').notNullable().defaultTo('');
    table.text('definitions').comment('JSON; the APIs that the estate defines');
  });

  await knex.schema.createTable('instances', table => {
    table.comment('Each request on an estate, with its tree');
    table.text('id').primary();
    table.text('estate').notNullable();
    table.text('api').notNullable();
    table.text('namespace').notNullable().comment('Empty if it has none');
    table.text('state').notNullable();
    table.text('sort_key').notNullable();
    table.text('body').notNullable().comment('JSON');
    table.index(['estate'], 'instances_estate_idx');
    table.index(['api', 'sort_key'], 'instances_api_sort_key_idx');
    table.index(['sort_key'], 'instances_sort_key_idx');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('instances');
  await knex.schema.dropTable('estates');
  await knex.schema.dropTable('repositories');
};
