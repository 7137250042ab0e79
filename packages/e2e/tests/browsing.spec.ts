import { CONNECTION_API } from 'api-readiness-test-support';
import {
  entityPage,
  expect,
  expectAccessible,
  openPlatformTab,
  test,
  withoutPushes,
} from './fixtures';

test('the platform tab shows twenty estates without scrolling sideways', async ({
  page,
}) => {
  // The demo's three estates, repeated under new names.
  const twenty = <T>(some: T[]) =>
    Array.from(
      { length: 20 },
      (_, index) =>
        [
          `platform-production-region-${index}`,
          some[index % some.length],
        ] as const,
    );
  await withoutPushes(page, /^\/overview/);
  await page.route(/api-readiness\/overview(\?|$)/, async route => {
    const overview: { estates: object[]; rows: { estates: object }[] } = await (
      await route.fetch()
    ).json();
    const estates = twenty(overview.estates);
    await route.fulfill({
      json: {
        ...overview,
        columns: estates.map(([name]) => name),
        estates: estates.map(([name, estate]) => ({ ...estate, name })),
        rows: overview.rows.map(row => ({
          ...row,
          estates: Object.fromEntries(twenty(Object.values(row.estates))),
        })),
      },
    });
  });
  await openPlatformTab(page);
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 900 });
    await page.reload();
    const head = page.getByRole('link', {
      name: 'platform-production-region-19',
    });
    await expect(head).toHaveText('…19');
    for (const name of [/^GrafanaStack/, /^function-grafana/]) {
      const marks = page.getByRole('row', { name }).getByRole('img');
      await expect(marks).toHaveCount(20);
      await marks.first().scrollIntoViewIfNeeded();
      await expect(marks.last()).toBeInViewport({ ratio: 0.9 });
    }
  }
  await expectAccessible(page);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('a phone shows whole words and every estate, and the card before About', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 900 });
  await openPlatformTab(page);
  const row = page.getByRole('row', { name: /^GrafanaProvisioningConnection/ });
  await expect(row.getByRole('cell')).toHaveCount(3);
  for (const cell of await row.getByRole('cell').all()) {
    await cell.evaluate(element =>
      window.scrollBy(0, element.getBoundingClientRect().top - 200),
    );
    await expect(cell).toBeInViewport({ ratio: 0.99 });
  }
  const lines = await row.getByRole('link').evaluate(link => {
    const text = document.createRange();
    text.selectNodeContents(link);
    return text.getClientRects().length;
  });
  expect(lines).toBe(1);

  await page.goto(entityPage(CONNECTION_API));
  const topOf = async (text: string) =>
    (await page.getByText(text, { exact: true }).boundingBox())?.y ?? NaN;
  expect(await topOf('Can I use it?')).toBeLessThan(await topOf('About'));
});

test("the catalog opens on all APIs, not only the guest's", async ({
  page,
}) => {
  await page.goto('/catalog');
  await expect(page.getByRole('link', { name: 'GrafanaStack' })).toBeVisible();
  await expect(
    page.getByRole('link', { name: 'PostgresDatabase' }),
  ).toBeVisible();
});
