// @ts-check
const { createHash, randomUUID } = require('node:crypto');
const { deflateSync, inflateSync } = require('node:zlib');

/** @typedef {import('knex').Knex} Knex */
/** @typedef {{ cap: number, packed?: string, ids?: string[], details?: [] }} PastCap */

const REVISION_COLUMNS = [
  ['repositories', 'revision'],
  ['estates', 'revision'],
  ['estates', 'definitions_revision'],
];

/**
 * Replaces each `pastCap` in an estate's assessment. False if the assessment is damaged: the next reading replaces it.
 *
 * @param {Knex} knex
 * @param {string} name
 * @param {(pastCap: PastCap) => PastCap} change
 */
async function changePastCaps(knex, name, change) {
  const row = await knex('estates').where({ name }).first('assessment');
  let assessment;
  try {
    assessment = JSON.stringify(JSON.parse(row.assessment), (key, value) =>
      key === 'pastCap' ? change(value) : value,
    );
  } catch {
    return false;
  }
  await knex('estates').where({ name }).update({ assessment });
  return true;
}

/** @param {Knex} knex */
const assessedEstates = knex =>
  knex('estates').whereNotNull('assessment').pluck('name');

/** @param {Knex} knex */
async function unpackDetails(knex) {
  for (const estate of await assessedEstates(knex)) {
    const rows = new Map();
    const isChanged = await changePastCaps(
      knex,
      estate,
      ({ cap, packed = '' }) => {
        /** @type {unknown[]} */
        const details = JSON.parse(
          inflateSync(Buffer.from(packed, 'base64')).toString(),
        );
        const ids = details.map(detail => {
          const body = JSON.stringify(detail);
          const id = createHash('sha256')
            .update(body)
            .digest('base64url')
            .slice(0, 16);
          rows.set(id, { estate, id, body });
          return id;
        });
        return { cap, details: [], ids };
      },
    );
    const all = isChanged ? [...rows.values()] : [];
    while (all.length > 0)
      await knex('finding_details').insert(all.splice(0, 100));
  }
}

/** @param {Knex} knex */
async function packDetails(knex) {
  for (const estate of await assessedEstates(knex)) {
    const rows = await knex('finding_details').where({ estate });
    const bodies = new Map(rows.map(({ id, body }) => [id, body]));
    await changePastCaps(knex, estate, ({ cap, ids = [] }) => ({
      cap,
      packed: deflateSync(
        `[${ids.flatMap(id => bodies.get(id) ?? [])}]`,
      ).toString('base64'),
    }));
  }
}

/**
 * Gives estates ids that outlast a rename, gives the details past a cap rows, and keeps every revision in one table.
 *
 * @param {Knex} knex
 */
exports.up = async function up(knex) {
  await knex.schema.createTable('estate_ids', table => {
    table.comment('An estate without a row has its name as its id');
    table.text('estate').primary();
    table.text('id').notNullable();
  });

  await knex.schema.createTable('finding_details', table => {
    table.comment('The details of findings and incidents, past their caps');
    table.text('id').notNullable().comment('A hash of the body');
    table.text('estate').notNullable();
    table.text('body').notNullable().comment('JSON');
    table.primary(['estate', 'id']);
    table.index(['id'], 'finding_details_id_idx');
  });
  await unpackDetails(knex);

  await knex.schema.alterTable('revisions', table => {
    table.text('judged_at').comment('For an estate: when it was last judged');
  });
  await knex('revisions')
    .whereIn('topic', ['repositories', 'rewrites'])
    .delete();
  for (const name of await knex('repositories').pluck('name'))
    await knex('revisions')
      .insert({ topic: `repository ${name}`, revision: randomUUID() })
      .onConflict('topic')
      .ignore();
  await knex.raw('drop index if exists estates_heads_idx');
  // On SQLite, Knex's dropColumn would copy the whole table.
  for (const column of [...REVISION_COLUMNS, ['reviews', 'rewrites']])
    await knex.raw('alter table ?? drop column ??', column);
  // SQLite would otherwise read each row's assessment to reach these columns.
  if (knex.client.dialect === 'sqlite3')
    await knex.raw(
      'create index estates_unseen_idx on estates (name) where error is not null and definitions is null',
    );
};

/** @param {Knex} knex */
exports.down = async function down(knex) {
  await knex.raw('drop index if exists estates_unseen_idx');
  for (const column of REVISION_COLUMNS)
    await knex.raw(
      "alter table ?? add column ?? text not null default ''",
      column,
    );
  await knex.raw(
    'alter table reviews add column rewrites integer not null default 0',
  );
  await require('./20270101000000_estate_heads').up(knex);
  await knex.raw('alter table revisions drop column judged_at');
  await packDetails(knex);
  await knex.schema.dropTable('finding_details');
  await knex.schema.dropTable('estate_ids');
};
