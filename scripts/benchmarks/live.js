// An overview that is open in Chromium, on an estate of 200 instances on a real kube-apiserver.
const { setTimeout: sleep } = require('node:timers/promises');
const { chromium } = require('@playwright/test');
const { KubeApiServer, object } = require('./load')(
  'packages/test-support/src',
);
const { fill, prepare, writeStatus } = require('./filling');
const {
  percentile,
  progress,
  report,
  round,
  startPortal,
  timed,
  waitForCatalog,
} = require('./measuring');
const { change, range, repository } = require('./objects');

const INSTANCES = 200;
/** Enough failing instances to degrade the API, so that its cell shows their count. */
const FAILING = 50;
const CHANGES = 20;
const CELL = 'table[aria-label="APIs by estate"] tbody td';

/** The error is dated an hour ago, since a new one does not count as failing for two minutes. */
const fail = (server, step) =>
  writeStatus(
    server,
    change(2 * step, 'The vendor refused it.', Date.now() - 3_600_000),
  );

/** Counts every request that the page makes, including those to the catalog. */
async function measureIdle(page) {
  progress('Idling for a minute');
  const paths = [];
  const count = request => paths.push(new URL(request.url()).pathname);
  page.on('request', count);
  await sleep(60_000);
  page.off('request', count);
  report(
    'Requests from an overview that is open for an idle minute',
    paths.length,
    4,
    [...new Set(paths)].join(' '),
  );
}

async function measureLatency(page, server) {
  const times = [];
  for (const step of range(CHANGES)) {
    progress('Making one instance fail at a time', step, CHANGES);
    // Uneven, so that the changes do not fall in step with any timer.
    await sleep((step * 137) % 500);
    const before = await page.textContent(CELL);
    times.push(
      await timed(async () => {
        await fail(server, FAILING + step);
        await page.waitForFunction(
          ([cell, text]) =>
            globalThis.document.querySelector(cell).textContent !== text,
          [CELL, before],
        );
      }),
    );
  }
  report(
    'A change on an estate until Chromium shows it, p95 in seconds',
    percentile(times, 0.95) / 1000,
    2,
    `over ${CHANGES} changes, with a median of ${round(percentile(times, 0.5) / 1000)}`,
  );
}

async function watch(portal, server) {
  await waitForCatalog(portal);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM_PATH,
    args: ['--disable-background-networking'],
  });
  try {
    const page = await browser.newPage({ baseURL: portal.url });
    page.setDefaultTimeout(90_000);
    await page.goto('/api-readiness/platform');
    await page.getByRole('button', { name: 'Enter' }).click();
    await page.locator(CELL, { hasText: /Degraded|Blocked/ }).waitFor();
    await sleep(5000);
    await measureIdle(page);
    await measureLatency(page, server);
  } finally {
    await browser.close();
  }
}

module.exports = async scratch => {
  const server = await KubeApiServer.start();
  let portal;
  try {
    await server.grant({
      ...object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'portal'),
      rules: [{ apiGroups: ['*'], resources: ['*'], verbs: ['list', 'watch'] }],
    });
    await prepare(server);
    await fill(server, 0, INSTANCES);
    for (const step of range(FAILING)) await fail(server, step);
    progress('Starting the portal');
    ({ portal } = await startPortal({
      repositories: [{ path: scratch.folder(repository(1, 5)) }],
      estates: [{ name: 'e', kubeconfig: { path: server.kubeconfig } }],
    }));
    await watch(portal, server);
  } finally {
    await Promise.all([portal?.stop(), server.stop()]);
  }
};
