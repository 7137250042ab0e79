import path from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import {
  eventually,
  Portal,
  PROJECT_ROOT,
  readFiles,
  Scratch,
} from 'api-readiness-test-support';

export { expect };

export interface Demo {
  portal: Portal;
  /** A copy of examples/, which a test may edit as long as it puts it back. */
  folder: string;
}

export const entityPage = (id: string) => `/catalog/api-readiness/api/${id}`;

/** The demo, served by `scripts/start`, with the guest signed in. */
export const test = base.extend<object, { demo: Demo }>({
  demo: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const scratch = new Scratch();
      const folder = scratch.folder(
        readFiles(path.join(PROJECT_ROOT, 'examples')),
      );
      const estates = ['prod-eu', 'prod-us', 'staging'].flatMap(name => [
        '--estate',
        `${name}=${folder}/estates/${name}.yaml`,
      ]);
      const portal = await Portal.start({
        startArguments: ['--repo', `${folder}/platform`, ...estates],
      });
      try {
        await eventually(
          async () =>
            expect(
              await portal.get(
                '/api/catalog/entities?filter=kind=api,relations.ownedBy',
              ),
            ).toHaveLength(6),
          120_000,
        );
        await provide({ portal, folder });
      } finally {
        await portal.stop();
        scratch.remove();
      }
    },
    { scope: 'worker', timeout: 900_000 },
  ],
  baseURL: ({ demo }, provide) => provide(demo.portal.url),
  page: async ({ page }, provide) => {
    const errors: Error[] = [];
    page.on('pageerror', error => errors.push(error));
    await page.goto('/');
    await page.getByRole('button', { name: 'Enter' }).click();
    await expect(
      page.getByRole('table', { name: 'APIs by estate' }),
    ).toBeVisible();
    await provide(page);
    expect(errors).toEqual([]);
  },
});

/** Checks our part of the page, with everything unfolded: light and dark, wide and narrow. */
export async function expectAccessible(
  page: Page,
  scope = 'section[aria-labelledby]',
) {
  await page
    .locator(`${scope} details`)
    .evaluateAll(all =>
      all.forEach(details => details.setAttribute('open', '')),
    );
  for (const [colorScheme, width] of [
    ['dark', 390],
    ['light', 1400],
  ] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize({ width, height: 900 });
    await expect(page.locator('body')).toHaveAttribute(
      'data-theme-mode',
      colorScheme,
    );
    // Colours are still changing for a moment after the theme does.
    await expect(async () => {
      const { violations } = await new AxeBuilder({ page })
        .include(scope)
        .analyze();
      expect(
        violations.map(({ id, nodes }) => [
          id,
          nodes.map(node => `${node.html} ${node.failureSummary}`),
        ]),
      ).toEqual([]);
      const overflowing = await page
        .locator(scope)
        .evaluateAll(
          all =>
            all.filter(
              part => part.getBoundingClientRect().right > window.innerWidth,
            ).length,
        );
      expect(overflowing).toBe(0);
    }).toPass({ timeout: 20_000 });
  }
}
