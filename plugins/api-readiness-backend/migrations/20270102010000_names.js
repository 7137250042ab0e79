// @ts-check

const REQUEST_TARGET = ['estate', 'api', 'namespace', 'name'];
/** An estate's clock may be this far ahead of the portal's. */
const CLOCK_SLACK = 5 * 60_000;

/**
 * @param {import('knex').Knex} knex
 * @param {string} table
 * @param {(body: any) => Promise<object>} columnsOf
 */
async function fillFromBodies(knex, table, columnsOf) {
  const ids = await knex(table).pluck('id');
  for (let start = 0; start < ids.length; start += 500) {
    const rows = await knex(table)
      .whereIn('id', ids.slice(start, start + 500))
      .select('id', 'body');
    for (const { id, body } of rows)
      await knex(table)
        .where({ id })
        .update(await columnsOf(parse(body)));
  }
}

/** A damaged row must not stop the upgrade. @param {string} body */
function parse(body) {
  try {
    return JSON.parse(body) ?? {};
  } catch {
    return {};
  }
}

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('estates', table => {
    table.text('namespaces').comment('JSON; whom its namespaces belong to');
  });

  await knex.schema.alterTable('instances', table => {
    table.text('name').notNullable().defaultTo('');
    table
      .text('created_at')
      .notNullable()
      .defaultTo('')
      .comment('ISO time, if it is known');
  });
  // The sort key is "<state's digit> <estate> <namespace> <name> <id>".
  await knex.raw(`update instances set name = substr(
    sort_key,
    length(estate) + length(namespace) + 5,
    length(sort_key) - length(estate) - length(namespace) - length(id) - 5
  )`);
  await knex.schema.alterTable('instances', table => {
    table.index(REQUEST_TARGET, 'instances_name_idx');
    table.dropIndex(['estate'], 'instances_estate_idx');
  });

  await knex.schema.alterTable('failures', table => {
    table.text('name').notNullable().defaultTo('').comment("Its instance's");
  });
  await fillFromBodies(knex, 'failures', async ({ name = '' }) => ({ name }));

  await knex.schema.alterTable('requests', table => {
    table.dropIndex(['target'], 'requests_target_idx');
    table.dropIndex(['is_followed'], 'requests_is_followed_idx');
  });
  await knex.raw('alter table requests drop column target');
  await knex.schema.alterTable('requests', table => {
    for (const column of REQUEST_TARGET)
      table.text(column).notNullable().defaultTo('');
    table
      .bigInteger('due_at')
      .notNullable()
      .defaultTo(0)
      .comment('Unix milliseconds; when to look at it again');
    table
      .text('made')
      .comment(
        'For a create: the created_at of its instance, or * until that arrives',
      );
    table.index(REQUEST_TARGET, 'requests_target_idx');
    table.index(['is_followed', 'due_at'], 'requests_due_idx');
    table.index(['requester', 'made'], 'requests_made_idx');
  });
  await fillFromBodies(knex, 'requests', async request => {
    const { estate = '', api = '', namespace = '', name = '' } = request;
    const target = { estate, api, namespace, name };
    if (request.operation !== 'create' || request.before || !request.arrivedAt)
      return target;

    const instance = await knex('instances').where(target).first('id', 'body');
    const { createdAt = '' } = parse(instance?.body);
    if (
      !instance ||
      Date.parse(createdAt) > Date.parse(request.arrivedAt) + CLOCK_SLACK
    )
      return target;
    await knex('instances')
      .where({ id: instance.id })
      .update({ created_at: createdAt });
    return {
      ...target,
      made: createdAt,
      body: JSON.stringify({ ...request, made: createdAt }),
    };
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const index of [
    'requests_target_idx',
    'requests_due_idx',
    'requests_made_idx',
    'instances_name_idx',
  ])
    await knex.raw('drop index ??', [index]);
  const added = {
    estates: ['namespaces'],
    instances: ['name', 'created_at'],
    failures: ['name'],
    requests: [...REQUEST_TARGET, 'due_at', 'made'],
  };
  for (const [table, columns] of Object.entries(added))
    for (const column of columns)
      await knex.raw('alter table ?? drop column ??', [table, column]);
  await knex.schema.alterTable('instances', table => {
    table.index(['estate'], 'instances_estate_idx');
  });
  await knex.schema.alterTable('requests', table => {
    table.text('target').notNullable().defaultTo('');
    table.index(['target'], 'requests_target_idx');
    table.index(['is_followed'], 'requests_is_followed_idx');
  });
};
