// Measures a purge of a million spans, with SQLite on disk. Usage: node scripts/benchmarks/purge.js
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { setTimeout: sleep } = require('node:timers/promises');
const { ConfigReader } = require('@backstage/config');
const createKnex = require('knex');
const load = require('./load');

const SPANS = 1_000_000;
const backend = file => load(`plugins/api-readiness-backend/src/${file}`);

/** One span in a hundred has a secret. */
function fill(knex) {
  const time = '2026-01-01T00:00:00.000Z';
  const body = JSON.stringify({
    api: 'widgets.example.org',
    estate: 'prod',
    from: time,
    verdict: 'degraded',
    reason: '%d of its instances are failing, for the same cause.%s',
    packages: [{ name: 'provider', image: 'registry.example.org/provider:v1' }],
    packageChanges: [],
  });
  return knex.raw(
    `with recursive n(i) as (select 1 union all select i + 1 from n where i < ?)
     insert into spans (key, estate, api, until, body)
     select i, 'prod', 'api' || (i % 100), ?, printf(?, i % 1000, iif(i % 100, '', ' acme_1234')) from n`,
    [SPANS, time, body],
  );
}

async function measure(name, work) {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await sleep(10);
  const start = performance.now();
  await work();
  const time = Math.round(performance.now() - start);
  await sleep(10);
  delays.disable();
  console.log(
    `${name}: ${time} ms, longest stall ${Math.round(delays.max / 1e6)} ms`,
  );
}

async function main(folder) {
  const knex = createKnex({
    client: 'better-sqlite3',
    connection: { filename: path.join(folder, 'db') },
    useNullAsDefault: true,
  });
  const stores = await backend('state/openStores').openStores({
    getClient: async () => knex,
  });
  await fill(knex);
  const settings = backend('config/settings').readSettings(
    new ConfigReader({ apiReadiness: { redact: ['acme_\\d+'] } }),
  );
  const { startPurge } = backend('sync/startPurge');
  const tasks = [];
  const scheduler = { scheduleTask: async task => tasks.push(task) };
  await measure('start', () =>
    startPurge({ settings, stores, scheduler, logger: console }),
  );
  for (const { id, fn } of tasks)
    await measure(id, () => fn(new AbortController().signal));
  await knex.destroy();
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'purge-'));
main(folder).finally(() => fs.rmSync(folder, { recursive: true }));
