import fs from 'node:fs';
import type { Page } from '@playwright/test';
import {
  CONNECTION_API,
  eventually,
  grafanaFunction,
} from 'api-readiness-test-support';
import {
  entityPage,
  expect,
  expectAccessible,
  test,
  type Demo,
  withoutPushes,
} from './fixtures';

const ROUTES = '/api/api-readiness';
const NARROWING = 'The composed connection holds the private key';

const row = (page: Page, title: string) =>
  page
    .getByRole('list', { name: 'Review queue' })
    .getByRole('listitem')
    .filter({ has: page.getByRole('button', { name: title }) });

/** Runs `steps` while a file of the demo is edited. */
async function whileEdited(
  { folder, portal }: Demo,
  file: string,
  edit: (text: string) => string,
  steps: () => Promise<void>,
) {
  const original = fs.readFileSync(`${folder}/${file}`, 'utf8');
  const write = (text: string) => {
    fs.writeFileSync(`${folder}/${file}`, text);
    return portal.post(`${ROUTES}/refresh`);
  };
  await write(edit(original));
  try {
    await steps();
  } finally {
    await write(original);
  }
}

test('an owner endorses a narrowing, and the review goes stale after an edit in Git', async ({
  page,
  demo,
}) => {
  const card = page.getByRole('region', { name: 'Can I use it?' });
  await page.goto(entityPage(CONNECTION_API));
  await expect(card).toContainText('Review overdue');
  await card.getByRole('link', { name: 'Never reviewed' }).click();
  const item = row(page, NARROWING);
  await expect(item).toContainText(
    /Only a Secret may.*Stop offering Git Sync.*DECISION.*AMENDED.*prod-eu, prod-us/,
  );
  await item.getByLabel('Comment').fill('Still the only way.');
  await item.getByRole('button', { name: 'Endorse' }).click();
  await expect(item).toContainText('Endorsed by guest just now');
  expect(demo.portal.log).toMatch(/review.*Still the only way/);

  await whileEdited(
    demo,
    'platform/api-readiness.yaml',
    text => text.replace('status: permanent', 'status: temporary'),
    async () => {
      await expect(item.locator('ins')).toHaveText('Temporary');
      await expect(item.getByRole('alert')).toContainText(
        'changed in Git while you had it open',
      );
      await expect(item.getByRole('button', { name: 'Endorse' })).toHaveCount(
        0,
      );
      await expectAccessible(page);
      await page.goto(entityPage(CONNECTION_API));
      await expect(card).toContainText(/Endorsed by guest.*Changed since/);
    },
  );
  await expect(card).not.toContainText('Changed since');
});

test('someone who is not the owner is refused', async ({ page, demo }) => {
  const title = 'One queue is healthy';
  await page.getByRole('link', { name: 'Inbox' }).click();
  await row(page, title).getByRole('button', { name: title }).click();
  await expect(row(page, title)).toContainText(
    /Proof for criterion 2.*staging/s,
  );

  const changeOwner = (text: string) =>
    text.replace(
      /(MessageQueue\n +owner: group:default\/)platform/,
      '$1data-services',
    );
  await whileEdited(
    demo,
    'platform/api-readiness.yaml',
    changeOwner,
    async () => {
      await expect(row(page, title)).toHaveCount(0);
      await page.getByRole('button', { name: /My teams/ }).click();
      await page.getByRole('option', { name: 'All owners' }).click();
      await row(page, title).getByRole('button', { name: title }).click();
      // The guest is no member of data-services, but is an admin.
      await expect(
        row(page, title).getByRole('button', { name: 'Endorse' }),
      ).toBeVisible();
    },
  );
});

test('the timeline says since when, and which package changed', async ({
  page,
  demo,
}) => {
  await page.goto(`${entityPage(CONNECTION_API)}/readiness`);
  const lane = page.getByRole('listitem', { name: 'History of prod-us' });
  await expect(lane).toContainText('Blocked since');
  await whileEdited(
    demo,
    'estates/prod-us.yaml',
    text =>
      text.replaceAll(grafanaFunction('older'), grafanaFunction('pinned')),
    async () => {
      await expect(lane).toContainText(
        /Unproven since.*before that, blocked.*Package function-grafana changed from sha256:\w+ to sha256:ca580a9b0338/,
      );
      await expect(
        lane.locator('[aria-hidden] > [data-change=package]').first(),
      ).toBeVisible();
      await expectAccessible(page);
    },
  );
  await expect(lane).toContainText(/Blocked since.*before that, unproven/);
});

test('the refused connection is in the evidence, to export and to pin', async ({
  page,
}) => {
  await page.getByRole('link', { name: 'Evidence' }).click();
  await page.getByText('checkout/dashboards on prod-eu').click();
  await page.getByText('As Markdown, for a ticket').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download' }).click(),
  ]);
  expect(fs.readFileSync(await download.path(), 'utf8')).toContain(
    grafanaFunction('before-fix'),
  );
  await page.getByRole('button', { name: 'Pin', exact: true }).click();
  await expect(page.getByText('Pinned by')).toBeVisible();
  await expectAccessible(page);
});

test('a notification leads an owner to what it is about', async ({
  page,
  demo,
}) => {
  const title =
    'GrafanaProvisioningConnection is retrying a refused call on prod-eu';
  await eventually(
    async () =>
      expect(
        JSON.stringify(
          await demo.portal.get('/api/notifications/notifications'),
        ),
      ).toContain(title),
    110_000,
  );
  await page.goto('/notifications');
  // Backstage's table forgets the search when its rows arrive.
  await expect(async () => {
    await page.getByRole('textbox', { name: 'Search' }).fill('retrying');
    await page.getByRole('link', { name: title }).click({ timeout: 5_000 });
  }).toPass({ timeout: 45_000 });
  await expect(
    page.getByRole('region', { name: 'Can I use it?' }),
  ).toContainText('Not yet on prod-eu');
});

test("Backstage's MCP server offers the actions", async ({
  demo: { portal },
}) => {
  const answer = await portal.callMcp('tools/call', {
    name: 'api-readiness.get-readiness',
    arguments: { api: 'GrafanaStack' },
  });
  expect(answer).toContain(
    'Usable on prod-eu and staging; degraded on prod-us.',
  );
});

test('an outage of seconds shows on a long timeline, and in the evidence', async ({
  page,
  demo,
}) => {
  await withoutPushes(page, /^\/timeline/);
  // The portal has only just started, so its oldest span is made a month older.
  await page.route('**/api-readiness/timeline?*', async route => {
    const json = await (await route.fetch()).json();
    json.items
      .find(({ estate }: { estate: string }) => estate === 'prod-eu')
      .spans.at(-1).from = new Date(Date.now() - 30 * 86_400_000).toISOString();
    await route.fulfill({ json });
  });
  await page.goto(`${entityPage(CONNECTION_API)}/readiness`);
  const lane = page.getByRole('listitem', { name: 'History of prod-eu' });
  await expect(lane).toContainText('Blocked since');
  await whileEdited(
    demo,
    'estates/prod-eu.yaml',
    () => '',
    async () => {
      await expect(lane).toContainText('Unknown since');
      await expect(
        page.getByText('Status unknown since').first(),
      ).toBeVisible();
      await expectAccessible(page);
    },
  );
  await expect(lane).toContainText('except while the estate could not be read');
  await expect(page.getByText('Status unknown since')).toHaveCount(0);
  // Hovering fails if another span covers it.
  const gap = lane.locator('[aria-hidden] > [data-verdict=unknown]').last();
  await gap.hover();
  expect((await gap.boundingBox())?.width).toBeCloseTo(8, 0);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});
