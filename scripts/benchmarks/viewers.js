// Many viewers of an overview of 300 APIs on 20 estates, on a replaying server.
const { fork } = require('node:child_process');
const { on } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const {
  CHECKED_ROUTE,
  percentile,
  progress,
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
/** Enough views for two minutes, in which every watch is renewed and the catalog processes its entities. */
const VIEWS = 2400;
const OVERVIEW = '/api/api-readiness/overview';
const CARD = `/api/api-readiness/apis/${apiId(0)}`;

async function waitUntilSettled(portal, probe) {
  progress('Reading the estates');
  while (
    (await portal.get(`${OVERVIEW}?verdict=unknown`)).matching > 0 ||
    (await portal.get(OVERVIEW)).total < SHAPE.apis
  )
    await sleep(1000);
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
  const [rounds, count] = [10, 100];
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

async function measureCrowd(server, visitor) {
  let step = 0;
  const changes = setInterval(() => {
    step++;
    server.modify(
      ESTATES[step % ESTATES.length],
      change((2 * step) % SHAPE.instances, `change ${step}.`),
    );
  }, 1000);
  let crowd;
  try {
    progress('Viewing the card, with a change each second');
    const alone = await cardLatency(visitor);
    progress(`The same, with ${VIEWERS} viewers of the overview`);
    crowd = fork(require.resolve('./crowd'), [visitor.url, `${VIEWERS}`]);
    const messages = on(crowd, 'message', { close: ['exit'] });
    const answer = async () => {
      const { done, value } = await messages.next();
      if (done) throw new Error('The viewers stopped.');
      // Backstage's loader also sends a message, for each file that it compiles.
      return value[0].delays ? value[0] : answer();
    };
    const counts = () => {
      crowd.send('counts', () => {});
      return answer();
    };
    await answer();
    await sleep(10_000);
    await counts();
    const start = performance.now();
    const crowded = await cardLatency(visitor);
    const seconds = (performance.now() - start) / 1000;
    const { requests, delays } = await counts();
    if (delays.length === 0) throw new Error('No viewer followed a signal.');
    reportRatio(
      `The card's p95 with ${VIEWERS} viewers, in that with none`,
      crowded.p95,
      alone.p95,
      2,
      `ms, with medians of ${round(crowded.median)} and ${round(alone.median)}; they made ${round(requests / seconds)} requests a second, and followed a signal in ${round(percentile(delays, 0.95) / 1000)} s at p95`,
    );
  } finally {
    clearInterval(changes);
    crowd?.kill();
  }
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
  try {
    await waitUntilSettled(portal, probe);
    const visitor = await Visitor.signIn(portal.url);
    await measurePoll(visitor, probe);
    await measureCrowd(server, visitor);
  } finally {
    await portal.stop();
    server.stop();
  }
};
