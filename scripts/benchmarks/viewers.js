// Many viewers of an overview of 300 APIs on 20 estates, on a replaying server.
const { fork } = require('node:child_process');
const { on } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const {
  CHECKED_ROUTE,
  percentile,
  progress,
  report,
  reportRatio,
  round,
  startPortal,
  timed,
  waitForCatalog,
} = require('./measuring');
const { apiId, change, range, repository } = require('./objects');
const { ReplayServer } = require('./ReplayServer');
const { Visitor } = require('./Visitor');

const ESTATES = range(20).map(index => `estate-${index}`);
const SHAPE = { apis: 300, instances: 600 };
const VIEWERS = 200;
const RUNS = 3;
/** Enough views for 30 seconds, in which the policy is asked about every viewer. */
const VIEWS = 600;
/** Enough failing instances to degrade the first API, so that its cells show their count. */
const FAILING = 70;
const OVERVIEW = '/api/api-readiness/overview';
const CARD = `/api/api-readiness/apis/${apiId(0)}`;

/** The error is dated an hour ago, since a new one does not count as failing for two minutes. */
const fail = (server, estate, count) =>
  server.modify(
    estate,
    change(2 * (count - 1), 'The vendor refused it.', Date.now() - 3_600_000),
  );

async function waitUntilSettled(server, portal, probe) {
  progress('Reading the estates');
  while (
    (await portal.get(`${OVERVIEW}?verdict=unknown`)).matching > 0 ||
    (await portal.get(OVERVIEW)).total < SHAPE.apis
  )
    await sleep(1000);
  for (const estate of ESTATES)
    for (const index of range(FAILING)) fail(server, estate, index + 1);
  progress('Letting the catalog settle');
  await waitForCatalog(portal);
  // Other work would be counted on both sides of a ratio, and bring it close to 1.
  for (let seconds = 0, busy = 1; busy > 0.3; seconds += 5) {
    if (seconds > 300)
      throw new Error(`The idle portal still uses ${round(busy)} of a core.`);
    const { cpu } = await probe();
    await sleep(5000);
    busy = ((await probe()).cpu - cpu) / 5000;
  }
}

/** Measures the poll and the baseline alternately, so that background work affects both equally. */
async function measurePoll(visitor, probe) {
  progress('Polling the overview');
  const [rounds, count] = [5, 100];
  const cpu = { [OVERVIEW]: 0, [CHECKED_ROUTE]: 0 };
  let unchanged = 0;
  for (const turn of range(rounds + 1))
    for (const path of Object.keys(cpu)) {
      const before = await probe();
      let same = 0;
      for (let sent = 0; sent < count; sent++)
        if ((await visitor.get(path)) === 304) same++;
      // The first turn warms up.
      if (turn === 0) continue;
      cpu[path] += (await probe()).cpu - before.cpu;
      if (path === OVERVIEW) unchanged += same;
    }
  reportRatio(
    "An unchanged overview poll's CPU, in routes with one permission check",
    ...Object.values(cpu).map(total => total / (rounds * count)),
    3,
    `ms; ${unchanged} of ${rounds * count} were 304s`,
  );
}

/** Views start at a fixed rate, not one after another, so that a stall counts for every view that it delays. */
async function cardLatency(visitor) {
  const views = [];
  while (views.length < VIEWS) {
    views.push(timed(() => visitor.get(CARD, true)));
    await sleep(Math.random() * 100);
  }
  const times = await Promise.all(views);
  return { median: percentile(times, 0.5), p95: percentile(times, 0.95) };
}

/** Makes one more instance fail each second, on each estate by turns. Every viewer sees each of these. */
function startChanges(server) {
  const made = [];
  const timer = setInterval(() => {
    const estate = ESTATES[made.length % ESTATES.length];
    const count = FAILING + 1 + Math.floor(made.length / ESTATES.length);
    made.push({ estate, count, at: Date.now() });
    fail(server, estate, count);
  }, 1000);
  return { made, stop: () => clearInterval(timer) };
}

function startCrowd(url) {
  const crowd = fork(require.resolve('./crowd'), [url, `${VIEWERS}`], {
    execArgv: ['--no-deprecation'],
  });
  const messages = on(crowd, 'message', { close: ['exit'] });
  async function answer() {
    const { done, value } = await messages.next();
    if (done) throw new Error('The viewers stopped.');
    // Backstage's loader also sends a message, for each file that it compiles.
    return 'result' in value[0] ? value[0].result : answer();
  }
  return {
    ready: answer(),
    ask(command, argument) {
      crowd.send({ command, argument }, () => {});
      return answer();
    },
    stop: () => crowd.kill(),
  };
}

async function measureCrowd(server, visitor, crowd, probe) {
  const changes = startChanges(server);
  const delays = [];
  try {
    for (const run of range(RUNS)) {
      progress(`Run ${run + 1}: viewing the card, with a change each second`);
      const alone = await cardLatency(visitor);
      progress(`The same, with ${VIEWERS} viewers of the overview`);
      await crowd.ask('open');
      const [from, before] = [Date.now(), await probe()];
      const crowded = await cardLatency(visitor);
      const time = Date.now() - from;
      const load = ((await probe()).cpu - before.cpu) / time;
      const made = changes.made.filter(({ at }) => at >= from);
      const closed = await crowd.ask('close', { from, made });
      delays.push(...closed.delays);
      reportRatio(
        `Run ${run + 1}: the card's p95 with ${VIEWERS} viewers, in that with none`,
        crowded.p95,
        alone.p95,
        1.5,
        `ms, with medians of ${round(crowded.median)} and ${round(alone.median)}; they made ${round((1000 * closed.requests) / time)} requests a second, and the portal used ${round(load)} of a core`,
      );
    }
  } finally {
    changes.stop();
  }
  report(
    'A change on an estate until those viewers have it, p95 in seconds',
    percentile(delays, 0.95) / 1000,
    5,
    `over ${delays.length / VIEWERS} changes, with a median of ${round(percentile(delays, 0.5) / 1000)}`,
  );
}

module.exports = async scratch => {
  progress('Starting the portal');
  const server = await ReplayServer.start(
    Object.fromEntries(ESTATES.map(name => [name, SHAPE])),
  );
  const { portal, probe } = await startPortal({
    repositories: [{ path: scratch.folder(repository(SHAPE.apis, 600)) }],
    estates: ESTATES.map(name => ({
      name,
      kubeconfig: { path: scratch.file('config', server.kubeconfig(name)) },
    })),
  });
  const crowd = startCrowd(portal.url);
  try {
    await crowd.ready;
    await waitUntilSettled(server, portal, probe);
    const visitor = await Visitor.signIn(portal.url);
    await measurePoll(visitor, probe);
    await measureCrowd(server, visitor, crowd, probe);
  } finally {
    crowd.stop();
    await portal.stop();
    await server.stop();
  }
};
