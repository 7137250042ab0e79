// @ts-check

/** @typedef {import('knex').Knex} Knex */
/** @typedef {Record<string, unknown>} Body */

/** Undefined for a damaged row, which must not stop the upgrade. @param {string} text */
function parse(text) {
  try {
    const value = JSON.parse(text);
    return value && typeof value === 'object' ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Rewrites a column of JSON. It reads one row at a time, since an assessment can be large.
 *
 * @param {Knex} knex
 * @param {[table: string, key: string, column: string]} place
 * @param {(body: Body) => Body} change
 */
async function rewrite(knex, [table, key, column], change) {
  for (const id of await knex(table).pluck(key)) {
    const row = () => knex(table).where(key, id);
    const body = parse((await row().first(column))?.[column]);
    if (body) await row().update(column, JSON.stringify(change(body)));
  }
}

/** @param {Body} body @param {string} from @param {string} to */
const renameKey = (body, from, to) =>
  Object.fromEntries(
    Object.entries(body).map(([key, value]) => [
      key === from ? to : key,
      value,
    ]),
  );

/** Gives each review that recorded no readers those that were first seen after it. @param {Knex} knex */
async function moveFirstReaders(knex) {
  const bySubject = Map.groupBy(
    await knex('first_readers'),
    row => row.subject,
  );
  if (bySubject.size === 0) return;
  for (const { id, body } of await knex('reviews').select('id', 'body')) {
    const review = parse(body);
    const rows = bySubject.get(review?.subject) ?? [];
    if (rows.length === 0 || review.readers) continue;
    const readers = rows.map(row => [row.estate, parse(row.readers)]);
    // Without one estate's readers, all who can read there would look new.
    if (!readers.every(([, list]) => Array.isArray(list))) continue;
    await knex('reviews')
      .where({ id })
      .update({
        body: JSON.stringify({
          ...review,
          readers: Object.fromEntries(readers),
        }),
      });
  }
}

/** @param {Knex} knex */
exports.up = async function up(knex) {
  await knex.raw('alter table failures rename column likeness to group_key');
  await rewrite(knex, ['notices', 'key', 'body'], body =>
    renameKey(body, 'toldAt', 'sentAt'),
  );
  await rewrite(knex, ['estates', 'name', 'assessment'], body => ({
    ...renameKey(body, 'footings', 'verdictBases'),
    incidents: body.incidents ?? [],
  }));
  await moveFirstReaders(knex);
  await knex.schema.dropTable('first_readers');
};

/** The reviews keep their readers, so `first_readers` comes back empty. @param {Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.createTable('first_readers', table => {
    table.text('subject').notNullable();
    table.text('estate').notNullable();
    table.text('readers').notNullable();
    table.primary(['subject', 'estate']);
  });
  await rewrite(knex, ['estates', 'name', 'assessment'], body =>
    renameKey(body, 'verdictBases', 'footings'),
  );
  await rewrite(knex, ['notices', 'key', 'body'], body =>
    renameKey(body, 'sentAt', 'toldAt'),
  );
  await knex.raw('alter table failures rename column group_key to likeness');
};
