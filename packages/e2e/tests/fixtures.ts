import path from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect, test as base, type Page } from '@playwright/test';
import {
  eventually,
  GitHost,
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
  /** Requests for prod-eu go to the first, and those for prod-us to the second. Staging has no repository. */
  github: GitHost;
  gitlab: GitHost;
}

export const entityPage = (id: string) => `/catalog/api-readiness/api/${id}`;

export const openPlatformTab = (page: Page) =>
  page.getByRole('link', { name: 'Platform', exact: true }).click();

/** From the next load, the page asks over HTTP for these paths whenever they change, so that `page.route` sees them. */
export const withoutPushes = (page: Page, paths: RegExp) =>
  page.routeWebSocket(/api-readiness\/live$/, socket =>
    socket.connectToServer().onMessage(message => {
      const bytes = Buffer.from(message);
      const head = bytes.subarray(0, bytes.indexOf('\n') + 1);
      socket.send(paths.test(String(head)) ? head : bytes);
    }),
  );

function configFor({ folder, github, gitlab }: Omit<Demo, 'portal'>) {
  const estate = (name: string, requests?: object) => ({
    name,
    snapshot: `${folder}/estates/${name}.yaml`,
    requests,
  });
  return {
    integrations: {
      github: [github.integration('github')],
      gitlab: [gitlab.integration('gitlab')],
    },
    demo: { guestOwnsAll: false, sampleHistory: true },
    catalog: {
      rules: [{ allow: ['Template', 'User', 'Group', 'Location'] }],
      locations: ['org.yaml', 'template.yaml'].map(file => ({
        type: 'file',
        target: `${folder}/${file}`,
      })),
    },
    apiReadiness: {
      notifications: { settle: { seconds: 20 } },
      catalog: {
        schedule: { frequency: { seconds: 5 }, timeout: { minutes: 1 } },
      },
      estates: [
        estate('prod-eu', {
          url: `http://${github.host}/acme/gitops`,
          path: 'estates/eu',
        }),
        estate('prod-us', {
          url: `http://${gitlab.host}/acme/us/gitops`,
          branch: 'live',
        }),
        estate('staging'),
      ],
    },
  };
}

/** The demo, served by `scripts/start`, with the guest signed in. */
export const test = base.extend<object, { demo: Demo; moreConfig: object }>({
  moreConfig: [{}, { scope: 'worker', option: true }],
  demo: [
    async ({ moreConfig }, provide) => {
      const scratch = new Scratch();
      const parts = {
        folder: scratch.folder(readFiles(path.join(PROJECT_ROOT, 'examples'))),
        github: await GitHost.start(),
        gitlab: await GitHost.start(),
      };
      parts.gitlab.repository.git('branch', 'live');
      const portal = await Portal.start({
        startArguments: ['--repo', `${parts.folder}/platform`],
        config: { ...configFor(parts), ...moreConfig },
      });
      try {
        const entities = (kind: string) =>
          portal.get<unknown[]>(`/api/catalog/entities?filter=kind=${kind}`);
        await eventually(
          async () =>
            expect(
              (
                await Promise.all(['api', 'template', 'group'].map(entities))
              ).map(found => found.length),
            ).toEqual([8, 11, 3]),
          120_000,
        );
        await provide({ portal, ...parts });
      } finally {
        await portal.stop();
        parts.github.stop();
        parts.gitlab.stop();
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
    await expect(page.getByRole('list', { name: 'APIs' })).toBeVisible();
    await provide(page);
    expect(errors).toEqual([]);
  },
});

/** The labels that do not sit halfway up their buttons. */
const offCentreLabels = (page: Page, scope: string) =>
  page.locator(`${scope} .bui-ButtonContent`).evaluateAll(labels =>
    labels.flatMap(label => {
      const [inner, outer] = [label, label.parentElement ?? label]
        .map(element => element.getBoundingClientRect())
        .map(({ top, bottom }) => (top + bottom) / 2);
      return Math.abs(inner - outer) > 2 ? label.textContent : [];
    }),
  );

/**
 * Checks our part of the page, with everything unfolded: dark and narrow, then light and wide.
 *
 * @param reach - Gets back to the screen, since Backstage starts a page afresh when the layout changes.
 */
export async function expectAccessible(
  page: Page,
  scope = 'section[aria-labelledby]',
  reach?: () => Promise<void>,
) {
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
    await reach?.();
    // Colours are still changing for a moment after the theme does.
    await expect(async () => {
      await page
        .locator(`${scope} details`)
        .evaluateAll(all =>
          all.forEach(details => details.setAttribute('open', '')),
        );
      await page
        .locator(`${scope} .bui-AccordionTriggerButton[aria-expanded=false]`)
        .evaluateAll(all => all.forEach(row => (row as HTMLElement).click()));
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
      expect(await offCentreLabels(page, scope)).toEqual([]);
    }).toPass({ timeout: 20_000 });
  }
}
