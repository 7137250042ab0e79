import { CONNECTION_API } from 'api-readiness-test-support';
import { entityPage, expect, expectAccessible, test } from './fixtures';

test('the overview shows twenty estates without scrolling sideways', async ({
  page,
}) => {
  // The demo's three estates, repeated under new names.
  const twenty = <T>(some: T[]) =>
    Array.from(
      { length: 20 },
      (_, index) => [`production-${index}`, some[index % some.length]] as const,
    );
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
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 900 });
    await page.reload();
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

test('the card comes before About on a phone', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 900 });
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
