// Fills every table that grows, as a busy portal would in some years if retention deleted nothing.
const { hash } = require('node:crypto');
const load = require('./load');
const { apiId, kindOf, range } = require('./objects');

const { sampleSeries } = load('packages/backend/src/sampleSeries');
const { criterionKey } = load('packages/engine/src/history/evidence/proofs');
const { fingerprint } = load('packages/engine/src/util/json/fingerprint');
const state = name => load(`plugins/api-readiness-backend/src/state/${name}`);
const { inBatches } = state('columns');
const { FailureStore } = state('FailureStore');
const { TotalsStore } = state('TotalsStore');

const APIS = 300;
const ESTATES = range(20).map(index => `estate-${index}`);
const GUEST = 'user:default/guest';
const DAY = 24 * 60 * 60_000;

const idOf = (...parts) => hash('sha256', parts.join(' ')).slice(0, 24);
const userOf = n => (n % 100 === 0 ? GUEST : `user:default/user-${n % 997}`);
/** Goes through every API on every estate. */
const laneOf = n => ({
  estate: ESTATES[n % ESTATES.length],
  api: apiId(Math.floor(n / ESTATES.length) % APIS),
});
const imageOf = n => `registry.example.org/function-things:v1.${n % 97}.0`;
const packagesOf = n => [{ name: 'function-things', image: imageOf(n) }];

/** Half of the failures are of ten APIs. An error recurs ten times. */
function failure(n, at) {
  const api = n % 2 ? n % APIS : n % 20;
  const name = `thing-${n}`;
  const error = Math.floor(n / 10)
    .toString(26)
    .replace(/\d/g, digit => 'qrstuvwxyz'[digit]);
  const message = `create failed: operation error: CreateThing, https response error StatusCode: 403, RequestID: ${idOf(n)}, api error ${n % 1000 ? 'AccessDenied' : 'LimitExceeded'}: the caller may not use the setting ${error} of ${name}, because no policy allows it`;
  return {
    id: idOf('failure', n),
    estate: ESTATES[n % 19],
    api: apiId(api),
    namespace: `team-${n % 199}`,
    name,
    place: [kindOf(api), 'Part0x'].map(kind => ({ kind, name })),
    summary: 'It reports an error.',
    message,
    warnings: [{ reason: 'CannotCreateExternalResource', message }],
    firstSeen: at,
    lastSeen: at,
    ongoing: false,
    packages: packagesOf(n),
    defects: [],
  };
}

/** One in fifty was never applied, and is still followed. */
function request(n, requestedAt) {
  const isApplied = n % 50 !== 1;
  const { estate, api } = laneOf(n);
  const [id, namespace, name] = [idOf(n), `team-${n % 199}`, `old-${n}`];
  const common = { id, requester: userOf(n), estate, api, namespace, name };
  const outcome = {
    arrivedAt: requestedAt,
    told: ['ready'],
    made: requestedAt,
  };
  return {
    ...common,
    requested_at: requestedAt,
    is_followed: !isApplied,
    due_at: Date.now() + 60 * 60_000,
    made: isApplied ? requestedAt : null,
    pull_request: isApplied ? id : null,
    body: {
      ...common,
      operation: 'create',
      kind: 'Thing',
      file: `${namespace}/${name}.yaml`,
      requestedAt,
      ...(isApplied && outcome),
    },
  };
}

function pullRequest(n, at) {
  const row = { id: idOf(n), source: `estate ${laneOf(n).estate}` };
  const url = `https://git.example.org/acme/gitops/pull/${n}`;
  return {
    ...row,
    state: 'merged',
    is_action: false,
    seen_at: at,
    body: {
      state: 'merged',
      title: `Create old-${n}`,
      requestedAt: at,
      mergedAt: at,
      url,
      number: n + 1,
    },
  };
}

function span(n, from, until) {
  const [verdict, reason] = [
    ['usable', '12 of 12 instances are healthy.'],
    ['degraded', '3 of 12 instances are failing, for the same reason.'],
  ][Math.floor(n / 6000) % 2];
  const packages = packagesOf(n);
  return {
    ...laneOf(n),
    key: idOf('span', n),
    until,
    body: { ...laneOf(n), from, verdict, reason, packages, packageChanges: [] },
  };
}

function change(n, at) {
  const [id, from, to] = [idOf('change', n), imageOf(n), imageOf(n + 1)];
  return {
    ...laneOf(n),
    id,
    at,
    body: { id, type: 'package', name: 'function-things', from, to, at },
  };
}

/** A fifth are of items that have since left Git. */
function review(n, at, items) {
  const { id, content, contentHash } = items[n % items.length];
  const subject = n % 5 ? id : `${id}-${at.slice(0, 4)}`;
  const comment = 'Still needed, since the vendor has not fixed it. '.repeat(3);
  const [author, outcome] = [userOf(n), 'endorsed'];
  return {
    key: idOf('review', n),
    subject_key: fingerprint(subject),
    body: { subject, contentHash, outcome, comment, author, at, content },
  };
}

/** Each criterion has two on each estate. The newest are of the criteria that are still open. */
function proof(n, seenAt, criteria) {
  const position = Math.floor(n / ESTATES.length) % 2 || undefined;
  const index = Math.floor(n / ESTATES.length / 2);
  const { api = apiId(0), ...open } = criteria[index] ?? {};
  const criterion = open.record ? criterionKey(open, api) : idOf(index);
  const { estate } = laneOf(n);
  const kinds = { ready: ['Part0x'], present: [], skipped: [], vouched: [] };
  const packages = packagesOf(n);
  return {
    estate,
    criterion: [criterion, position].join(' ').trim(),
    body: { ...kinds, criterion, api, estate, seenAt, packages, position },
  };
}

function look(n, at) {
  const seen = { at: Date.parse(at), items: [] };
  return {
    user_ref: `user:default/user-${n}`,
    scope: 'mine',
    looked_at: Date.now(),
    body: { previous: seen, latest: seen },
  };
}

/** By table, the rows of a year, and how to make the nth newest from its time and that of the next in its lane. */
const tablesFor = ({ items, criteria }) => ({
  spans: [48_000, span],
  setup_changes: [36_000, change],
  requests: [10_000, request],
  pull_requests: [10_000, pullRequest],
  reviews: [5000, (n, at) => review(n, at, items)],
  proofs: [4000, (n, at) => proof(n, at, criteria)],
  notices: [
    3000,
    n => ({
      key: `incident ${idOf(n)} group:default/platform`,
      body: { state: 'since', sentAt: [] },
    }),
  ],
  dropped_failures: [
    500,
    (n, at) => ({ ...laneOf(n), namespace: `team-${n % 199}`, dropped_at: at }),
  ],
  inbox_looks: [300, look],
  watches: [
    200,
    n => ({ ...laneOf(n), id: idOf(n), user_ref: `user:default/user-${n}` }),
  ],
});

/** Raw SQL, because Knex's inserts are several times slower on SQLite. */
function insert(knex, table, rows) {
  const columns = Object.keys(rows[0]);
  const values = rows.map(() => `(${columns.map(() => '?')})`);
  return knex.raw(
    `insert into ${table} (${columns}) values ${values} on conflict do nothing`,
    rows.flatMap(row =>
      columns.map(name =>
        name === 'body' ? JSON.stringify(row.body) : row[name],
      ),
    ),
  );
}

/** 16,000 instances are made in a year, most of a few APIs. Every estate has had outages, and every API blocks. */
async function storeTotals(knex, years) {
  const [first, ...others] = ESTATES;
  const verdicts = range(2 * years).flatMap(turn => [
    [365 * years - 180 * turn, 'usable'],
    [365 * years - 180 * turn - 179, turn % 2 ? 'unknown' : 'blocked'],
  ]);
  await new TotalsStore(knex).save(
    first,
    range(APIS).map(index =>
      sampleSeries(
        {
          api: apiId(index),
          estate: first,
          perWeek: 2.5 / (index + 1),
          readyMinutes: 1 + (index % 20),
          failing: 0.1,
          instances: 10,
          verdicts: [...verdicts, [5 * years, 'usable']],
        },
        Date.now(),
      ),
    ),
  );
  // Making them up takes longer than copying them.
  for (const estate of others) {
    await knex.raw(
      'insert into daily_totals (series, day, body) select series || ?, day, body from daily_totals where series in (select id from series where estate = ?)',
      [estate, first],
    );
    await knex.raw(
      'insert into series (id, estate, api, state) select id || ?, ?, api, state from series where estate = ?',
      [estate, estate, first],
    );
  }
}

/**
 * Replaces what those tables hold.
 *
 * @param inGit - The review queue's `items`, and the open `criteria` that can be proven.
 */
async function storeYears(knex, years, inGit) {
  const now = Date.now();
  const tables = tablesFor(inGit);
  const others = ['failures', 'daily_totals', 'series'];
  for (const table of [...Object.keys(tables), ...others])
    await knex(table).delete();

  const timeOf = (n, perYear) =>
    new Date(now - DAY - (Math.max(0, n) * 365 * DAY) / perYear).toISOString();
  const oldestFirst = perYear =>
    inBatches(range(perYear * years).reverse(), 500);
  for (const [table, [perYear, rowOf]] of Object.entries(tables))
    for (const batch of oldestFirst(perYear))
      await insert(
        knex,
        table,
        batch.map(n =>
          rowOf(
            n,
            timeOf(n, perYear),
            timeOf(n - APIS * ESTATES.length, perYear),
          ),
        ),
      );
  for (const batch of oldestFirst(10_000))
    await new FailureStore(knex).save(
      batch.map(n => failure(n, timeOf(n, 10_000))),
    );
  await storeTotals(knex, years);
}

module.exports = { APIS, ESTATES, idOf, storeYears };
