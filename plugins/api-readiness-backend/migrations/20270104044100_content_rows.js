// @ts-check
const { createHash, randomUUID } = require('node:crypto');

/** @typedef {import('knex').Knex} Knex */

const TABLES = {
  assessment_rows: 'A row for each verdict, and for each other field',
  definitions: 'The APIs as each estate defines them',
};

/**
 * A damaged value counts as absent, as it does for the stores.
 *
 * @template T
 * @param {() => T} read
 */
function unlessDamaged(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/**
 * Returns the rows' ids.
 *
 * @param {Knex} knex
 * @param {string} table
 * @param {string} estate
 * @param {unknown[]} values
 */
async function insert(knex, table, estate, values) {
  const rows = values.map(value => {
    const body = JSON.stringify(value);
    const hash = createHash('sha256').update(body).digest('base64url');
    return { estate, id: hash.slice(0, 16), body };
  });
  for (let start = 0; start < rows.length; start += 100)
    await knex(table)
      .insert(rows.slice(start, start + 100))
      .onConflict()
      .ignore();
  return rows.map(({ id }) => id);
}

/** @param {string} text */
function cutAssessment(text) {
  const { apis, verdictBases, judgedAt, ...fields } = JSON.parse(text);
  const verdicts = Object.entries(apis).map(
    ([api, { observedAt, ...readiness }]) => ({
      api,
      readiness,
      basis: verdictBases[api],
    }),
  );
  const others = Object.entries(fields).map(([key, value]) => ({
    [key]: value,
  }));
  return { judgedAt, pieces: [...verdicts, ...others] };
}

/**
 * Gives each verdict and each definition a row, so that a change writes only itself.
 *
 * @param {Knex} knex
 */
exports.up = async function up(knex) {
  for (const [name, comment] of Object.entries(TABLES))
    await knex.schema.createTable(name, table => {
      table.comment(comment);
      table.text('id').notNullable().comment('A hash of the body');
      table.text('estate').notNullable();
      table.text('body').notNullable().comment('JSON');
      table.primary(['estate', 'id']);
      table.index(['id'], `${name}_id_idx`);
    });

  for (const name of await knex('estates').pluck('name')) {
    const row = await knex('estates').where({ name }).first();
    const { judgedAt, pieces = [] } =
      unlessDamaged(() => cutAssessment(row.assessment)) ?? {};
    await insert(knex, 'assessment_rows', name, pieces);
    if (typeof judgedAt === 'string')
      await knex('revisions')
        .insert({
          topic: `estate ${name}`,
          revision: randomUUID(),
          judged_at: judgedAt,
        })
        .onConflict('topic')
        .merge(['judged_at']);
    const definitions = unlessDamaged(() => JSON.parse(row.definitions));
    const ids = Array.isArray(definitions)
      ? JSON.stringify(await insert(knex, 'definitions', name, definitions))
      : null;
    // PostgreSQL would keep the text of a dropped column, where no purge finds it.
    await knex('estates')
      .where({ name })
      .update({ assessment: null, definitions: ids });
  }
  // On SQLite, Knex's dropColumn would copy the whole table.
  await knex.raw('alter table estates drop column assessment');
};

/**
 * @param {{ api?: string, readiness?: object, basis?: object }[]} pieces
 * @param {{ seen_at?: string, judged_at?: string }} heartbeat
 */
function joinAssessment(pieces, { seen_at: seenAt, judged_at: judgedAt } = {}) {
  const verdicts = pieces.filter(({ api }) => api !== undefined);
  const fields = Object.assign(
    { observedAt: seenAt ?? undefined, judgedAt: judgedAt ?? undefined },
    ...pieces.filter(({ api }) => api === undefined),
  );
  const { observedAt } = fields;
  return JSON.stringify({
    ...fields,
    apis: Object.fromEntries(
      verdicts.map(one => [one.api, { ...one.readiness, observedAt }]),
    ),
    verdictBases: Object.fromEntries(verdicts.map(one => [one.api, one.basis])),
  });
}

/** @param {Knex} knex */
exports.down = async function down(knex) {
  await knex.raw('alter table estates add column assessment text');
  for (const { name, definitions } of await knex('estates')) {
    const [pieces, defined] = await Promise.all(
      Object.keys(TABLES).map(table => knex(table).where({ estate: name })),
    );
    const bodies = new Map(defined.map(({ id, body }) => [id, body]));
    /** @type {string[] | null | undefined} */
    const ids = unlessDamaged(() => JSON.parse(definitions));
    const values = pieces.flatMap(
      ({ body }) => unlessDamaged(() => JSON.parse(body)) ?? [],
    );
    const heartbeat = await knex('revisions')
      .where({ topic: `estate ${name}` })
      .first();
    await knex('estates')
      .where({ name })
      .update({
        assessment:
          values.length > 0 ? joinAssessment(values, heartbeat) : null,
        definitions: Array.isArray(ids)
          ? `[${ids.flatMap(id => bodies.get(id) ?? [])}]`
          : null,
      });
  }
  for (const name of Object.keys(TABLES)) await knex.schema.dropTable(name);
};
