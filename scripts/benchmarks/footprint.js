// What 20 estates with 300 APIs cost a portal, beside the same portal without the plugin.
const fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const { object, warningEvent } = require('./load')('packages/test-support/src');
const {
  percentile,
  progress,
  report,
  reportRatio,
  round,
  startPortal,
  timed,
  waitForCatalog,
} = require('./measuring');
const { change, range, repository } = require('./objects');
const { ReplayServer } = require('./ReplayServer');

const ESTATES = range(20).map(index => `estate-${index}`);
const SHAPE = { apis: 300, instances: 600 };
/** Longer than the catalog takes to process each entity once. */
const IDLE_MINUTES = 3;
const OTHER_ROUTE = '/api/catalog/entities/by-name/user/default/guest';

/** Requests start at a fixed rate, not one after another, so that a stall counts for every one that it delays. */
async function otherRoute(portal, until) {
  let isDone = false;
  const ended = until.finally(() => (isDone = true));
  const requests = [];
  while (!isDone) {
    requests.push(timed(() => portal.get(OTHER_ROUTE)));
    await sleep(Math.random() * 100);
  }
  await ended;
  return percentile(await Promise.all(requests), 0.95);
}

async function waitUntilRead(portal) {
  const unknown = '/api/api-readiness/overview?verdict=unknown';
  while ((await portal.get(unknown)).matching > 0) await sleep(3000);
}

async function waitUntilQuiet(probe) {
  for (let seconds = 0, busy = 1; busy > 0.1 && seconds < 120; seconds += 5) {
    const { cpu } = await probe();
    await sleep(5000);
    busy = ((await probe()).cpu - cpu) / 5000;
  }
}

/** Changes 20 objects a second, on each estate by turns. */
async function changing(server, seconds, objectAt) {
  const start = performance.now();
  for (const step of range(20 * seconds)) {
    await sleep(Math.max(0, start + step * 50 - performance.now()));
    server.modify(ESTATES[step % ESTATES.length], objectAt(step));
  }
}

const related = step =>
  change((2 * step) % SHAPE.instances, `change ${step}.`, Date.now() - 3.6e6);

/** A Pod's warning, or an object of a composed kind that somebody made by hand. */
function unrelated(step) {
  const id = `others/other-${step % 90}`;
  if (step % 3 > 0)
    return warningEvent(object('v1', 'Pod', id), 'BackOff', `Restart ${step}`);
  const item = change(0, `change ${step}.`);
  return { ...item, ...object(item.apiVersion, item.kind, id) };
}

/** How much each of the probe's counters grew during the work. */
async function growth(probe, work) {
  const before = await probe();
  await work;
  const after = await probe();
  return {
    cpu: after.cpu - before.cpu,
    mainCpu: after.mainCpu - before.mainCpu,
    rows: after.rowsWritten - before.rowsWritten,
  };
}

async function measureColdSync(server, ours, bare, connect) {
  progress("Timing the catalog's route without the plugin");
  await Promise.all(
    [ours, bare].map(({ portal }) => otherRoute(portal, sleep(15_000))),
  );
  const base = await otherRoute(bare.portal, sleep(30_000));
  progress('Reading the estates');
  connect();
  while (server.requests === 0) await sleep(20);
  await ours.probe('stalls');
  const start = performance.now();
  const cold = await otherRoute(ours.portal, waitUntilRead(ours.portal));
  reportRatio(
    "Another plugin's p95 in a cold sync, in that without the plugin",
    cold,
    base,
    1.5,
    `ms, over ${round((performance.now() - start) / 1000)} s; the longest stall was ${round((await ours.probe()).stall)} ms`,
  );
  return base;
}

async function measureIdle(server, ours, bare) {
  progress(`Idling for ${IDLE_MINUTES} minutes`);
  const { requests } = server;
  const idle = sleep(IDLE_MINUTES * 60_000);
  const [used, base] = await Promise.all(
    [ours, bare].map(({ probe }) => growth(probe, idle)),
  );
  reportRatio(
    "An idle minute's CPU, in that without the plugin",
    used.cpu / IDLE_MINUTES,
    base.cpu / IDLE_MINUTES,
    3,
    `ms, of which ${round(used.mainCpu / IDLE_MINUTES)} and ${round(base.mainCpu / IDLE_MINUTES)} on the main thread`,
  );
  report(
    'Requests to one API server in an idle minute',
    (server.requests - requests) / ESTATES.length / IDLE_MINUTES,
    60,
  );
  reportRatio(
    'The main heap, in that without the plugin',
    (await ours.probe('heap')).heap,
    (await bare.probe('heap')).heap,
    1.5,
    'MB',
  );
  return used.rows / IDLE_MINUTES;
}

async function measureChanges(server, { portal, probe }, idleRows, base) {
  progress('Changing 20 unrelated objects a second');
  // A heartbeat may fall on either side of the minute's edge.
  reportRatio(
    "Rows written under unrelated changes, in an idle minute's",
    (await growth(probe, changing(server, 60, unrelated))).rows,
    idleRows,
    1.1,
    'rows',
  );
  progress("Changing 20 of the instances' objects a second");
  const changes = changing(server, 40, related);
  const [p95, { cpu, rows }] = await Promise.all([
    otherRoute(portal, changes),
    growth(probe, changes),
  ]);
  reportRatio(
    "Another plugin's p95 under 20 changes a second, in that without the plugin",
    p95,
    base,
    1.5,
    `ms; the changes wrote ${rows} rows, and the portal used ${round(cpu / 40_000)} of a core`,
  );
}

module.exports = async scratch => {
  progress('Starting a portal with the plugin, and one without');
  const server = await ReplayServer.start(
    Object.fromEntries(ESTATES.map(name => [name, SHAPE])),
  );
  // The kubeconfigs are not there until the portal has warmed up, so that its sync is measured alone.
  const folder = scratch.folder();
  const connect = () =>
    ESTATES.forEach(name =>
      fs.writeFileSync(`${folder}/${name}`, server.kubeconfig(name)),
    );
  const [ours, bare] = await Promise.all([
    startPortal({
      repositories: [{ path: scratch.folder(repository(SHAPE.apis, 600)) }],
      estates: ESTATES.map(name => ({
        name,
        kubeconfig: { path: `${folder}/${name}` },
      })),
    }),
    startPortal(undefined),
  ]);
  try {
    await waitForCatalog(ours.portal);
    await waitUntilQuiet(ours.probe);
    const base = await measureColdSync(server, ours, bare, connect);
    await waitUntilQuiet(ours.probe);
    const idleRows = await measureIdle(server, ours, bare);
    await measureChanges(server, ours, idleRows, base);
  } finally {
    await Promise.all([ours.portal.stop(), bare.portal.stop(), server.stop()]);
  }
};
