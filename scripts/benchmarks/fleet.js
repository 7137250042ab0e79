// 20 estates, 300 APIs and 300,000 objects, on a replaying server, with the pages in Chromium.
const { setTimeout: sleep } = require('node:timers/promises');
const { chromium } = require('@playwright/test');
const {
  progress,
  report,
  round,
  timed,
  waitForCatalog,
} = require('./measuring');
const { apiId, range } = require('./objects');
const { readAll, startFleet } = require('./startFleet');

const SHAPES = Object.fromEntries(
  range(20).map(index => [
    `estate-${index}`,
    index === 0
      ? { apis: 300, instances: 10_000, unrelatedCrds: 900 }
      : { apis: 300, instances: 2106 },
  ]),
);

const TABS = ['My requests', 'Inbox', 'Platform', 'Report', 'Evidence'];

/** Reports the page's longest main-thread task, during `use` and the next few polls. */
async function reportPage(page, name, path, isReady, use) {
  progress(`Using the ${name}`);
  const loading = await timed(() =>
    page.goto(path).then(() => isReady.first().waitFor()),
  );
  await sleep(2000);
  await page.evaluate(() => {
    globalThis.longest = 0;
    new PerformanceObserver(list =>
      list
        .getEntries()
        .forEach(
          ({ duration }) =>
            (globalThis.longest = Math.max(globalThis.longest, duration)),
        ),
    ).observe({ type: 'longtask' });
  });
  await sleep(12_000);
  await use();
  await sleep(2000);
  // Browser vendors call a response under 200 ms good. Tasks under 50 ms are not counted.
  report(
    `The ${name}'s longest task, in ms`,
    await page.evaluate(() => globalThis.longest),
    200,
    `after loading in ${round(loading / 1000)} s`,
  );
}

/** Reports the time from choosing a tab until its last response. */
async function reportTab(page, name) {
  let last;
  const note = request => {
    if (request.url().includes('/api/api-readiness/')) last = performance.now();
  };
  await page.goto('/api-readiness');
  const link = page.getByRole('link', { name, exact: true });
  await link.waitFor();
  await sleep(2000);
  page.on('requestfinished', note);
  const start = performance.now();
  await link.click();
  await sleep(5000);
  page.off('requestfinished', note);
  report(`Until the ${name} tab has its data, in ms`, last - start, 2000);
}

async function usePages(portal) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM_PATH,
    args: ['--disable-background-networking'],
  });
  try {
    const page = await browser.newPage({
      baseURL: portal.url,
      viewport: { width: 1400, height: 900 },
    });
    await page.goto('/');
    await page.getByRole('button', { name: 'Enter' }).click();
    const rows = page.locator('ul[aria-label=APIs] > li');
    await rows.first().waitFor();
    await reportPage(page, 'overview', '/api-readiness', rows, () =>
      page
        .locator('input[type=search]')
        .first()
        .pressSequentially('thing1', { delay: 400 }),
    );
    const instances = page.locator('ul[aria-label=Instances] [aria-expanded]');
    await reportPage(
      page,
      'tab',
      `/catalog/api-readiness/api/${apiId(0)}/readiness`,
      instances,
      async () => {
        await instances.first().click();
        await page
          .locator('nav[aria-label="Pages of instances"] button')
          .last()
          .click();
      },
    );
    for (const tab of TABS) await reportTab(page, tab);
  } finally {
    await browser.close();
  }
}

module.exports = async scratch => {
  const { server, portal, probe, estates } = await startFleet(scratch, SHAPES);
  try {
    const syncing = await timed(() => readAll(portal, estates));
    const { total } = await portal.get('/api/api-readiness/instances?limit=1');
    await waitForCatalog(portal);
    progress('Letting the catalog settle');
    await sleep(45_000);
    await usePages(portal);
    report(
      "The fleet's backend at its peak, in MB",
      (await probe()).peakMegabytes,
      1500,
      `with ${total * 6} objects, read in ${round(syncing / 1000)} s`,
    );
  } finally {
    await portal.stop();
    server.stop();
  }
};
