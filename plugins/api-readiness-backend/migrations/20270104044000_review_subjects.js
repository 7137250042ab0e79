// @ts-check
const { createHash } = require('node:crypto');

/**
 * Null for a damaged row.
 *
 * @param {string} body
 */
function subjectKeyOf(body) {
  try {
    const subject = JSON.stringify(JSON.parse(body).subject);
    return createHash('sha256').update(subject).digest('hex').slice(0, 24);
  } catch {
    return null;
  }
}

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('reviews', table => {
    table.text('subject_key').comment("A hash of the reviewed item's id");
  });
  for (let after = 0; ;) {
    const rows = await knex('reviews')
      .where('id', '>', after)
      .orderBy('id')
      .limit(500);
    if (rows.length === 0) break;
    for (const { id, body } of rows)
      await knex('reviews')
        .where({ id })
        .update({ subject_key: subjectKeyOf(body) });
    after = rows[rows.length - 1].id;
  }
  await knex.schema.alterTable('reviews', table => {
    table.index(['subject_key', 'id'], 'reviews_subject_idx');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.raw('drop index reviews_subject_idx');
  await knex.raw('alter table reviews drop column subject_key');
};
