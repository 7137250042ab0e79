// @ts-check

/** @typedef {import('knex').Knex} Knex */

const TABLES = [
  'assessment_rows',
  'definitions',
  'finding_details',
  'instances',
];

/**
 * @param {Knex} knex
 * @param {0 | -1} target - -1 is the server's default.
 */
async function setStatistics(knex, target) {
  if (knex.client.dialect !== 'postgresql') return;
  for (const table of TABLES)
    await knex.raw(
      `alter table ?? alter column body set statistics ${target}`,
      [table],
    );
}

/**
 * PostgreSQL copies samples of short values into `pg_statistic`, where no purge reaches them. No query is planned by a body.
 *
 * @param {Knex} knex
 */
exports.up = knex => setStatistics(knex, 0);

/** @param {Knex} knex */
exports.down = knex => setStatistics(knex, -1);
