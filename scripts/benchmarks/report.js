// The report of 300 APIs on 20 estates, with two years of daily totals, in the real portal on SQLite.
const createKnex = require('knex');
const load = require('./load');
const {
  percentile,
  progress,
  reportRatio,
  startPortal,
  timed,
} = require('./measuring');
const { apiId, range, repository } = require('./objects');

const { eventually } = load('packages/test-support/src');
const { sampleSeries } = load('packages/backend/src/sampleSeries');
const { openStores } = load(
  'plugins/api-readiness-backend/src/state/openStores',
);
const { TotalsStore } = load(
  'plugins/api-readiness-backend/src/state/TotalsStore',
);

const APIS = 300;
const ESTATES = range(20).map(index => `estate-${index}`);
const RUNS = 7;
const DAY = 24 * 60 * 60_000;

/** A few APIs get most requests, as on a real platform. Each estate has had outages, and each API blocks. */
async function seed(knex) {
  await openStores({ getClient: async () => knex });
  const now = Date.now();
  for (const [done, estate] of ESTATES.entries()) {
    progress('Storing two years', done, ESTATES.length);
    const series = range(APIS).map(index =>
      sampleSeries(
        {
          api: apiId(index),
          estate,
          perWeek: 20 / (index + 1),
          readyMinutes: 1 + (index % 20),
          failing: 0.1,
          instances: 10,
          verdicts: range(12)
            .flatMap(turn => [
              [760 - 62 * turn, 'usable'],
              [699 - 62 * turn, turn % 2 ? 'unknown' : 'blocked'],
            ])
            .concat([[16, 'usable']]),
        },
        now,
      ),
    );
    await knex.transaction(transaction =>
      new TotalsStore(transaction).save(estate, series),
    );
  }
}

module.exports = async scratch => {
  const directory = scratch.folder();
  const knex = createKnex({
    client: 'better-sqlite3',
    connection: { filename: `${directory}/api-readiness.sqlite` },
    useNullAsDefault: true,
  });
  await seed(knex).finally(() => knex.destroy());
  const snapshot = scratch.file(
    'empty.json',
    '{"apiVersion":"v1","kind":"List","items":[]}',
  );
  const { portal } = await startPortal(
    {
      repositories: [{ path: scratch.folder(repository(APIS, 0)) }],
      estates: ESTATES.map(name => ({ name, snapshot })),
    },
    { backend: { database: { connection: { directory } } } },
  );
  try {
    const get = query => portal.get(`/api/api-readiness/report?${query}`);
    await eventually(async () => {
      if ((await portal.get('/api/api-readiness/apis?limit=1')).total < APIS)
        throw new Error('Not read yet');
    }, 300_000);
    for (const [name, more] of [
      ['all APIs', ''],
      ['the busiest API', `&api=${apiId(0)}`],
    ]) {
      const times = { 7: [], 365: [] };
      let made;
      for (const run of range(RUNS))
        for (const days of Object.keys(times)) {
          progress(`Reporting on ${name}`, run, RUNS);
          // Another last day each time, so that no answer is reused.
          const until = new Date(Date.now() - run * DAY)
            .toISOString()
            .slice(0, 10);
          times[days].push(
            await timed(async () => {
              const { apis } = await get(`days=${days}&until=${until}${more}`);
              made = apis.reduce(
                (sum, { current }) => sum + current.requests.made,
                0,
              );
            }),
          );
        }
      reportRatio(
        `A year's report on ${name}, in a week's`,
        percentile(times[365], 0.5),
        percentile(times[7], 0.5),
        3,
        `ms; the year has ${made} requests`,
      );
    }
  } finally {
    await portal.stop();
  }
};
