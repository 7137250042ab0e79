const { fork } = require('node:child_process');
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const { eventually, freePort, Portal } = require('./load')(
  'packages/test-support/src',
);
const { apiId, change, range } = require('./objects');

const startedAt = Date.now();

/** Shows progress: one updating line on a terminal, and otherwise a line for each step. */
function progress(step, done, total) {
  const line = `[${Math.round((Date.now() - startedAt) / 1000)} s] ${step}${total ? `: ${done} of ${total}` : ''}`;
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line}`);
  else if (!done) process.stderr.write(`${line}\n`);
}

const round = value => Number(value.toPrecision(3));
const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** Prints a figure beside its target. */
function report(measure, value, most, note = '') {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  const isMet = value <= most;
  console.log(
    `${isMet ? 'met   ' : 'MISSED'} ${measure}: ${round(value)} (at most ${most}) ${note}`,
  );
  if (!isMet) process.exitCode = 1;
}

const reportRatio = (measure, ours, base, most, unit) =>
  report(
    measure,
    ours / base,
    most,
    `${round(ours)} against ${round(base)} ${unit}`,
  );

async function startWorker(options) {
  const worker = fork(require.resolve('./worker'), [JSON.stringify(options)], {
    execArgv: ['--expose-gc', '--no-deprecation'],
  });
  const answer = () =>
    Promise.race([
      once(worker, 'message'),
      once(worker, 'exit').then(() =>
        Promise.reject(new Error('The worker stopped.')),
      ),
    ]).then(([message]) => message);
  return {
    ...(await answer()),
    cpuNow: () => worker.send('cpu') && answer(),
    stop: () => worker.kill() && once(worker, 'exit'),
  };
}

/** The median of each figure over three fresh processes. */
async function measure(options) {
  const runs = [];
  for (const run of range(3)) {
    progress(`Measuring ${options.job}`, run, 3);
    runs.push(await startWorker(options));
    await runs[run].stop();
  }
  return Object.fromEntries(
    Object.keys(runs[0])
      .filter(name => typeof runs[0][name] === 'number')
      .map(name => [
        name,
        percentile(
          runs.map(run => run[name]),
          0.5,
        ),
      ]),
  );
}

/** Milliseconds of CPU for one change. Changes are spaced out, so that none is batched with another. */
async function costOfChange(options, send) {
  const worker = await startWorker({ ...options, job: 'sync' });
  const [warmUp, count] = [30, 60];
  let before;
  for (const step of range(warmUp + count)) {
    progress('Changing one object at a time', step, warmUp + count);
    if (step === warmUp) before = await worker.cpuNow();
    await send(change((step % 20) * 2, `changed at ${Date.now()}`));
    await sleep(300);
  }
  const cost = ((await worker.cpuNow()) - before) / count;
  await worker.stop();
  return cost;
}

/** The real portal, with its permission policy, its catalog and SQLite on disk. With no settings, it lacks the plugin. */
async function startPortal(apiReadiness, more = {}) {
  const port = await freePort();
  const preloads = ['./probe', './checkedRoute']
    .concat(apiReadiness ? [] : './withoutPlugin')
    .map(file => `--require ${JSON.stringify(require.resolve(file))}`);
  const env = {
    // Without a cap, Node lets garbage grow with the machine's memory.
    NODE_OPTIONS: `--max-old-space-size=${process.env.BENCH_HEAP_MB ?? 1000} ${preloads.join(' ')}`,
    BENCH_PROBE_PORT: `${port}`,
    LOG_LEVEL: 'warn',
  };
  // Instance entities are off by default. The demo turns them on, and thousands would keep the catalog busy.
  const catalog = { instances: { enabled: false } };
  const portal = await Portal.start({
    config: { apiReadiness: { ...apiReadiness, catalog }, ...more },
    env,
  });
  return {
    portal,
    /** With `heap`, it collects garbage first. With `stalls`, it times them until the next call. */
    probe: (what = '') =>
      fetch(`http://127.0.0.1:${port}/${what}`).then(response =>
        response.json(),
      ),
  };
}

/** Waits until the catalog has the first API's entity. */
const waitForCatalog = portal =>
  eventually(
    () =>
      portal.get(`/api/catalog/entities/by-name/api/api-readiness/${apiId(0)}`),
    300_000,
  );

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

module.exports = {
  CHECKED_ROUTE: '/api/checked',
  costOfChange,
  measure,
  percentile,
  progress,
  report,
  reportRatio,
  round,
  startPortal,
  timed,
  waitForCatalog,
};
