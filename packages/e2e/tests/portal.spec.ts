import fs from 'node:fs';
import {
  CONNECTION_API,
  DATABASE_API,
  REFUSAL,
  UNSIGNED,
} from 'api-readiness-test-support';

import {
  entityPage,
  expect,
  expectAccessible,
  openPlatformTab,
  test,
} from './fixtures';

interface Report {
  from: string;
  until: string;
  apis: {
    api: string;
    current: { worked?: number; timeToReady?: { p95: number } };
  }[];
}

const REPORT = 'nav[aria-label="API Readiness"] + div';

test('the card says where the API is blocked, why, and what to do', async ({
  page,
}) => {
  await page
    .getByRole('link', { name: 'GrafanaProvisioningConnection' })
    .click();
  const card = page.getByRole('region', { name: 'Can I use it?' });
  await expect(card).toContainText(
    /You can try it on staging.*Not yet on prod-eu and prod-us: observability is rolling out a fix/,
  );
  await expect(card.getByRole('listitem', { name: 'prod-us' })).toContainText(
    /from before the fix/,
  );
  await expect(card.getByRole('list', { name: 'Next steps' })).toContainText(
    /prod-us.*move function-grafana to the pinned digest/,
  );
  await card.getByRole('button', { name: /^Blocked/ }).press('Enter');
  await expect(page.getByRole('dialog')).toContainText('would fail');
  await page.keyboard.press('Escape');
  await expect(card).toContainText(
    /The composed connection holds the private key.*3 of 4 met.*A connection becomes healthy/,
  );
  await expectAccessible(page);

  await card
    .getByRole('button', { name: 'Tell me when it works on prod-us' })
    .click();
  await card.getByRole('button', { name: /^Cancel the notification/ }).click();
  await expect(card).not.toContainText('You will be notified');

  await page.getByRole('link', { name: 'Reference', exact: true }).click();
  await expect(page.getByRole('list', { name: 'Fields' })).toContainText(
    'spec.github.appId',
  );
  await expect(
    page.getByRole('link', { name: 'Start the form from it' }),
  ).toBeVisible();
  await expectAccessible(page);
});

test('the card and the package table say why a merged fix has not arrived', async ({
  page,
}) => {
  await openPlatformTab(page);
  const cell = page
    .getByRole('row', { name: /^function-grafana/ })
    .getByRole('cell', { name: /^Stuck/ });
  await expect(cell).toContainText(
    /Running since.*Flux Kustomization flux-system\/packages has been failing since/,
  );
  await expect(cell.getByText(UNSIGNED)).toBeVisible();

  await page.goto(entityPage(CONNECTION_API));
  const card = page.getByRole('region', { name: 'Can I use it?' });
  const row = card.getByRole('group', { name: 'prod-eu' });
  await expect(card).toContainText(
    /from before the fix.*Delivery stuck Flux: failing since.*fix the error that Kustomization flux-system\/packages reports/,
  );
  await expect(row.getByText(UNSIGNED)).toBeHidden();
  await row.getByText(/more findings/).click();
  await expect(row.getByText(UNSIGNED)).toBeVisible();
});

test("the tab opens a failing instance at its root cause, in the vendor's words", async ({
  page,
}) => {
  await page.goto(entityPage(CONNECTION_API));
  await page.getByRole('link', { name: '1 failing' }).click();
  const instances = page.getByRole('list', { name: 'Instances' });
  await instances.getByText('checkout/dashboards').click();
  await expect(instances.getByText(REFUSAL, { exact: true })).toBeVisible();
  await expect(
    page.getByRole('list', { name: 'Composed objects' }).getByRole('listitem'),
  ).toHaveCount(3);

  await page.getByRole('link', { name: 'PLAT-31 #2' }).click();
  await expect(page.getByRole('heading', { name: 'To resume' })).toBeVisible();
  await expectAccessible(page);
});

test('the tab filters instances', async ({ page }) => {
  await page.goto(`${entityPage(DATABASE_API)}/readiness`);
  const rows = page
    .getByRole('list', { name: 'Instances' })
    .getByRole('listitem');
  await expect(rows).toHaveCount(5);
  await page.getByRole('button', { name: /All states/ }).click();
  await page.getByRole('option', { name: 'Failing' }).click();
  await page
    .getByRole('searchbox', { name: 'Namespace' })
    .pressSequentially('billing');
  await expect(rows).toHaveText([/billing\/ledger/]);
});

test('the platform tab keeps its search and filters in the URL', async ({
  page,
}) => {
  await openPlatformTab(page);
  await expect(
    page.getByRole('row', { name: /^function-grafana/ }),
  ).toContainText(/Stuck.*Drifted.*Current/);
  await expectAccessible(page);

  await page
    .getByRole('searchbox', { name: 'Search' })
    .pressSequentially('grafana');
  await expect(page).toHaveURL(/q=grafana/);
  await page.getByRole('button', { name: /All verdicts/ }).click();
  await page.getByRole('option', { name: 'Unproven' }).click();
  await page.reload();
  await expect(
    page.getByRole('table', { name: 'APIs by estate' }).getByRole('rowheader'),
  ).toHaveText([/^GrafanaProvisioning/, /^GrafanaProvisioning/]);
});

test('the estate card says what can be used there', async ({ page }) => {
  await openPlatformTab(page);
  await page.getByRole('link', { name: 'prod-us' }).click();
  await expect(
    page.getByRole('region', { name: 'What can I use here?' }),
  ).toContainText('0 of 4 APIs usable here; 1 blocked, 3 degraded.');
  await expectAccessible(page);
});

test('the report leads to a CSV file, and to one API and back', async ({
  page,
  demo,
}) => {
  await page.getByRole('link', { name: 'Report', exact: true }).click();
  await expect(page.getByText('Sample data')).toBeVisible();
  await page.getByRole('button', { name: /Period/ }).click();
  await page.getByRole('option', { name: '90 days' }).click();
  await expect(page.getByText('against the 90 days before')).toBeVisible();
  await page.getByRole('button', { name: 'API', exact: true }).click();
  await expect(page).toHaveURL(/days=90&sort=name/);
  await expectAccessible(page, REPORT);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download CSV' }).click(),
  ]);
  const { apis, from, until } = await demo.portal.get<Report>(
    '/api/api-readiness/report?days=90',
  );
  expect(download.suggestedFilename()).toBe(`api-report_${from}_${until}.csv`);
  const csv = fs.readFileSync(await download.path(), 'utf8');
  expect(csv).toMatch(/^\uFEFF"api","name",/);
  const [names, ...lines] = csv
    .trim()
    .split('\r\n')
    .map(line => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/));
  const rows = lines.map(cells =>
    Object.fromEntries(cells.map((cell, i) => [names[i].slice(1, -1), cell])),
  );
  expect(rows).toHaveLength(apis.length);
  expect(apis.some(({ current }) => current.timeToReady)).toBe(true);
  for (const { api, current } of apis)
    expect(rows.find(row => row.api === `"${api}"`)).toMatchObject({
      sample_data: '"yes"',
      worked_percent: String(current.worked ?? ''),
      ready_p95_seconds: String(current.timeToReady?.p95 ?? ''),
    });
  expect(rows.map(row => row.name.slice(1, -1))).toEqual(
    await page.getByRole('rowheader').getByRole('link').allTextContents(),
  );

  await page.goto(`${entityPage(DATABASE_API)}/readiness`);
  await page.getByRole('link', { name: 'How reliable has it been?' }).click();
  await expect(page.getByRole('img', { name: /^Time to ready/ })).toBeVisible();
  await expect(
    page.getByRole('table', { name: 'Figures by estate' }),
  ).toContainText('prod-eu');
  await expectAccessible(page, REPORT);
  await page.getByRole('link', { name: 'Its readiness now' }).click();
  await expect(page.getByRole('region', { name: 'Verdict' })).toBeVisible();
});

test('an open page follows an estate that goes and comes back, and a file that breaks', async ({
  page,
  demo,
}) => {
  const [snapshot, broken] = [
    `${demo.folder}/estates/staging.yaml`,
    `${demo.folder}/platform/apis/broken.yaml`,
  ];
  await openPlatformTab(page);
  const stacks = page.getByRole('row', { name: /^GrafanaStack/ });
  fs.renameSync(snapshot, `${snapshot}.away`);
  fs.writeFileSync(broken, 'kind: Composition\nspec: [');
  try {
    await page.getByRole('button', { name: 'Read Git now' }).click();
    await expect(stacks).toContainText('Unknownwas usable');
    await expect(
      page.getByRole('region', { name: 'Problems in files' }),
    ).toContainText('apis/broken.yaml:2');
    await expectAccessible(page);
  } finally {
    fs.renameSync(`${snapshot}.away`, snapshot);
    fs.rmSync(broken);
  }
  await expect(stacks).not.toContainText('Unknown');
});
