// @ts-check

/** @param {string} body */
function searchTextOf(body) {
  const {
    namespace = '',
    name,
    place = [],
    summary,
    message,
    warnings = [],
  } = JSON.parse(body);
  return [
    `${namespace}/${name}`,
    ...[...place, ...warnings].flatMap(Object.values),
    summary,
    message,
  ]
    .join('\n')
    .normalize('NFKC')
    .toUpperCase()
    .replaceAll('\0', ' ');
}

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('failures', table => {
    table
      .text('search_text')
      .notNullable()
      .defaultTo('')
      .comment('Its names and errors, in upper case');
  });
  const ids = await knex('failures').pluck('id');
  for (let start = 0; start < ids.length; start += 500) {
    const rows = await knex('failures')
      .whereIn('id', ids.slice(start, start + 500))
      .select('id', 'body');
    for (const { id, body } of rows) {
      await knex('failures')
        .where({ id })
        .update({ search_text: searchTextOf(body) });
    }
  }
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.alterTable('failures', table => {
    table.dropColumn('search_text');
  });
};
