// @ts-check

/** The queries that use an index on an expression must spell it the same way. */
const INDEXES = {
  failures_api_idx: 'failures (api, sort_key, estate, namespace)',
  failures_estate_idx: 'failures (estate, sort_key, api, namespace)',
  failures_namespace_idx: 'failures (namespace, estate, sort_key)',
  failures_state_idx: 'failures (state, sort_key)',
  failures_pinned_idx: 'failures (sort_key) where pinned_by is not null',
  failures_group_idx: 'failures (sort_key, group_key)',
  failures_expiry_idx: 'failures (state, last_seen)',
  dropped_failures_time_idx: 'dropped_failures (dropped_at)',
  proofs_criterion_idx: 'proofs (substr(criterion, 1, 24), estate)',
  // SQLite would otherwise walk through the content to reach the columns after it.
  repositories_head_idx: 'repositories (name, etag, read_at)',
  requests_followed_idx: 'requests (is_followed, requested_at)',
  setup_changes_time_idx: 'setup_changes (at)',
  spans_end_idx: "spans (coalesce(until, '9999'), estate, api)",
  spans_estate_idx: 'spans (estate, id, api)',
};

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  for (const [name, columns] of Object.entries(INDEXES))
    await knex.raw(`create index ${name} on ${columns}`);
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const name of Object.keys(INDEXES)) await knex.raw(`drop index ${name}`);
};
