// Every GET route and MCP tool on ten years' database against one year's, in the real portal on SQLite.
const createKnex = require('knex');
const { MANIFEST, toolsFor, urlsFor } = require('./calls');
const load = require('./load');
const {
  percentile,
  progress,
  report,
  round,
  startPortal,
} = require('./measuring');
const { fixtures, instance, kindOf, range, repository } = require('./objects');
const { APIS, ESTATES, storeYears } = require('./years');

const { eventually, GitHost, listOf } = load('packages/test-support/src');

const ROOT = '/api/api-readiness';
const RUNS = 7;

const entries = (type, fields) =>
  range(200).map(n => ({
    id: `${type}-${n}`,
    title: `The ${type} that was found in case ${n}`,
    apis: [kindOf(n)],
    reviewEveryDays: 30,
    ...fields,
  }));
const PROSE = 'What was seen, what was tried and what is to follow. '.repeat(8);
const REGISTER = {
  apis: range(APIS).map(n => ({
    kind: kindOf(n),
    owner: `team-${n % 20}`,
    ...(n % 10 === 0 && { objectives: { requestable: 99, worked: 95 } }),
  })),
  defects: entries('defect', { effect: 'notice', explanation: PROSE }),
  narrowings: entries('narrowing', { summary: PROSE }),
  proofs: range(100).map(n => ({
    record: `T-${n}`,
    criterion: 2,
    api: kindOf(n),
  })),
};

function configFor(scratch, host) {
  const snapshot = scratch.file(
    'estate.json',
    listOf([...fixtures(APIS), ...range(100).flatMap(n => instance(n))]),
  );
  const register = { 'api-readiness.yaml': JSON.stringify(REGISTER) };
  return {
    repositories: [
      { path: scratch.folder({ ...repository(APIS, APIS), ...register }) },
    ],
    estates: ESTATES.map(name => ({
      name,
      snapshot,
      requests: { url: `http://${host.host}/acme/gitops`, path: 'estate' },
    })),
    evidence: { retentionDays: 36_500, maxItems: 1_000_000 },
  };
}

async function waitForEstates(portal) {
  progress('Reading the estates');
  await eventually(async () => {
    const { items } = await portal.get(`${ROOT}/estates`);
    const { repositories } = await portal.get(`${ROOT}/platform`);
    if (
      !repositories[0].readAt ||
      items.some(({ error, observedAt }) => error || !observedAt)
    )
      throw new Error('Not read yet');
  }, 600_000);
}

async function readGit(portal) {
  const get = async url => (await portal.get(`${ROOT}${url}&limit=500`)).items;
  const items = await get('/reviews?scope=all&include=settled');
  const criteria = (await get('/apis?')).flatMap(({ id, openCriteria }) =>
    openCriteria
      .filter(({ provable }) => provable)
      .map(criterion => ({ ...criterion, api: id })),
  );
  return { items, criteria };
}

/** By a short name, a function for each call, which gives the response's text. */
async function callsFor(portal, run) {
  const listed = await portal.callMcp('tools/list', {});
  const tools = [...listed.matchAll(/"name":"(api-readiness\W([\w-]+))"/g)];
  if (tools.length === 0) throw new Error('No MCP tool is listed.');
  return [
    ...urlsFor(run).map(url => [
      `GET ${url.replace(/&?until=.*/, '').replace(/\?$/, '')}`,
      async () => JSON.stringify(await portal.get(ROOT + url)),
    ]),
    ...tools.map(([, name, short]) => [
      `MCP ${short}`,
      async () => {
        const input = { name, arguments: toolsFor(run)[short] };
        const text = await portal.callMcp('tools/call', input);
        if (/"isError":true|"error":\{"code"/.test(text)) throw new Error(text);
        return text;
      },
    ]),
  ];
}

/** Each call's median CPU, and its size. A review before each one empties every cache. */
async function measureCalls({ portal, probe }, { id, contentHash }) {
  const results = [];
  for (const run of range(RUNS)) {
    progress('Calling every route', run, RUNS);
    for (const [name, call] of await callsFor(portal, run)) {
      await portal.post(`${ROOT}/reviews`, {
        subject: id,
        contentHash,
        outcome: 'endorsed',
        comment: `${run} ${name}`,
      });
      const before = await probe();
      const bytes = Buffer.byteLength(await call());
      results.push({ name, bytes, cpu: (await probe()).cpu - before.cpu });
    }
  }
  return [...Map.groupBy(results, ({ name }) => name).values()].map(runs => ({
    ...runs[0],
    cpu: percentile(
      runs.map(({ cpu }) => cpu),
      0.5,
    ),
  }));
}

function reportCalls(year, decade) {
  const calls = decade.map((call, index) => ({
    ...call,
    ratio: call.cpu / year[index].cpu,
    note: `${call.name}: ${round(call.cpu)} against ${round(year[index].cpu)} ms, ${round(call.bytes / 1000)} against ${round(year[index].bytes / 1000)} kB`,
  }));
  const by = figure => calls.toSorted((a, b) => b[figure] - a[figure]);
  for (const { note } of by('ratio')) console.log(`       ${note}`);
  const [{ ratio, note }] = by('ratio');
  report("The worst route's CPU on ten years, in one year's", ratio, 3, note);
  console.log(`       The most CPU is for ${by('cpu')[0].note}`);
  console.log(`       The largest response is for ${by('bytes')[0].note}`);
}

module.exports = async scratch => {
  const host = await GitHost.start();
  host.repository.commit('Add', {
    'estate/team-0/thing0x-thing-0.yaml': MANIFEST,
  });
  const directory = scratch.folder();
  const started = await startPortal(configFor(scratch, host), {
    backend: { database: { connection: { directory } } },
    integrations: { github: [host.integration('github')] },
  });
  const { portal } = started;
  const knex = createKnex({
    client: 'better-sqlite3',
    connection: { filename: `${directory}/api-readiness.sqlite` },
    useNullAsDefault: true,
  });
  try {
    await waitForEstates(portal);
    const inGit = await readGit(portal);
    const measured = [];
    for (const years of [1, 10]) {
      await portal.halt();
      progress(`Storing ${years * 12} months`);
      await knex.transaction(transaction =>
        storeYears(transaction, years, inGit),
      );
      await portal.resume();
      await waitForEstates(portal);
      measured.push(await measureCalls(started, inGit.items[0]));
    }
    reportCalls(...measured);
  } finally {
    await portal.stop();
    await knex.destroy();
    host.stop();
  }
};
