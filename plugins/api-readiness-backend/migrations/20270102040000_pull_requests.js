// @ts-check
const { hash } = require('node:crypto');

/** A damaged row must not stop the upgrade. @param {string} body */
function parse(body) {
  try {
    return JSON.parse(body) ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {import('knex').Knex} knex
 * @param {string} source
 * @param {any} old - A request or an action, with its `pullRequest` and `host`.
 * @param {object} more
 */
async function addPullRequest(
  knex,
  source,
  { pullRequest, host, requestedAt = '' },
  more,
) {
  const id = hash('sha256', `${source} ${pullRequest.url}`).slice(0, 24);
  const { etag: _, checkedAt = requestedAt, ...known } = host ?? {};
  const record = {
    id,
    title: '',
    requestedAt,
    ...pullRequest,
    ...known,
    ...more,
  };
  await knex('pull_requests')
    .insert({
      id,
      source,
      state: record.state,
      is_action: 'action' in more,
      due_at: record.state === 'merged' ? null : 0,
      seen_at: checkedAt,
      body: JSON.stringify(record),
    })
    .onConflict('id')
    .ignore();
  return id;
}

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('pull_requests', table => {
    table.comment('Of requests and actions, from before they are opened');
    table.text('id').primary();
    table
      .text('source')
      .notNullable()
      .comment('"estate <name>" or "repository <name>"');
    table
      .text('state')
      .notNullable()
      .comment('intended, abandoned, open, merged or closed');
    table.boolean('is_action').notNullable();
    table
      .integer('version')
      .notNullable()
      .defaultTo(0)
      .comment('Rises with each write');
    table
      .bigInteger('due_at')
      .comment('Unix milliseconds; when to ask the host, if ever');
    table
      .text('seen_at')
      .notNullable()
      .comment('ISO time; when it was last known to be open');
    table.text('body').notNullable().comment('JSON');
    table.index(['due_at'], 'pull_requests_due_idx');
    table.index(['state', 'is_action'], 'pull_requests_state_idx');
  });
  await knex.schema.alterTable('requests', table => {
    table.text('pull_request').comment('Its id, if the portal opened one');
    table
      .integer('wait')
      .notNullable()
      .defaultTo(0)
      .comment('Milliseconds between the last look and due_at');
    table.index(['pull_request'], 'requests_pull_request_idx');
    table.index(['requested_at'], 'requests_requested_at_idx');
  });

  for (const { id, estate, body } of await knex('requests')) {
    const old = parse(body);
    const { pullRequest, host: _, ...request } = old;
    if (!pullRequest) continue;
    await knex('requests')
      .where({ id })
      .update({
        pull_request: await addPullRequest(knex, `estate ${estate}`, old, {
          author: old.requester,
        }),
        body: JSON.stringify(request),
        // A closed pull request may be reopened.
        ...(pullRequest.state === 'closed' && { is_followed: true }),
      });
  }
  for (const { body } of await knex('owner_actions')) {
    const old = parse(body);
    const { repository, item, type, apis, title, author } = old;
    if (old.pullRequest)
      await addPullRequest(knex, `repository ${repository}`, old, {
        title,
        author,
        action: { item, type, apis },
      });
  }
  await knex.schema.dropTable('owner_actions');
};

/** Requests lose their pull requests. To keep those, restore a backup. @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.createTable('owner_actions', table => {
    table.text('id').primary();
    table.text('body').notNullable();
  });
  for (const index of [
    'requests_pull_request_idx',
    'requests_requested_at_idx',
  ])
    await knex.raw('drop index ??', [index]);
  for (const column of ['pull_request', 'wait'])
    await knex.raw('alter table requests drop column ??', [column]);
  await knex.schema.dropTable('pull_requests');
};
