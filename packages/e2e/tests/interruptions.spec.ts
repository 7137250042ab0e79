import fs from 'node:fs';
import type { Page } from '@playwright/test';
import { plantedKey, REPOSITORY_API } from 'api-readiness-test-support';
import { expect, test } from './fixtures';
import { fill, input, openForm, press } from './form';

const ENTRIES = {
  name: 'interrupted',
  namespace: 'team',
  stack: 'main',
  url: 'https://git.example.org/d',
};

async function fillIn(page: Page, estate: string) {
  await openForm(page, REPOSITORY_API, estate);
  await press(page, 'Next');
  await fill(page, ENTRIES);
}

const kept = (page: Page) =>
  page.evaluate(() =>
    JSON.stringify([window.sessionStorage, window.localStorage]),
  );

test('the entries outlive a reload, Back and a change of theme, and a key is never kept', async ({
  page,
}) => {
  const key = plantedKey();
  await fillIn(page, 'staging');
  await fill(page, { stack: key.base64, namespace: 'after-the-key' });
  await expect.poll(() => kept(page)).toContain('after-the-key');
  expect(key.isIn(await kept(page))).toBe(false);

  for (const interrupt of [
    () => page.reload(),
    () => page.emulateMedia({ colorScheme: 'dark' }),
    async () => {
      await page.goBack();
      await page.getByRole('link', { name: 'Request', exact: true }).click();
    },
  ]) {
    await interrupt();
    await expect(page.getByRole('radio', { name: /^staging/ })).toBeChecked();
    await press(page, 'Next');
    await expect(input(page, 'url')).toHaveValue(ENTRIES.url);
    await expect(input(page, 'stack')).toHaveValue('');
  }
  await press(page, 'Discard them');
  await expect(input(page, 'url')).toHaveValue('');
  expect(await kept(page)).not.toContain('after-the-key');
});

test('the entries outlive the last step, Review has the manifest, and a Create that is pressed offline makes a task once online', async ({
  page,
  context,
}) => {
  await fillIn(page, 'staging');
  await fill(page, { intervalSeconds: '600' });
  await press(page, 'Next');
  await expect(page.getByText(/No repository is set/)).toBeVisible();
  await press(page, 'Back');
  await page.reload();
  await expect(page.getByRole('radio', { name: /^staging/ })).toBeChecked();
  await press(page, 'Next');

  // The new key's row appears on blur, and must not move Next from under the click.
  await page.getByText('Labels and annotations').click();
  await fill(page, { 'New key in labels': 'team' });
  await press(page, 'Next');
  await expect(page.getByText(/No repository is set/)).toBeVisible();
  await expect(page.getByText(/pull request/)).toHaveCount(0);
  await press(page, 'Review');
  await expect(page.getByRole('row', { name: /^Manifest/ })).toContainText(
    /labels:\s+team:.*sync:\s+intervalSeconds: 600/,
  );

  await context.setOffline(true);
  await press(page, 'Create');
  await expect(page.getByText('The portal cannot be reached')).toBeVisible();
  await context.setOffline(false);
  await expect(
    page.getByRole('heading', { name: 'Your request' }),
  ).toBeVisible();

  // What was sent is no draft of the next request.
  await openForm(page, REPOSITORY_API, 'staging');
  await press(page, 'Next');
  await expect(input(page, 'url')).toHaveValue('');
});

for (const [status, cause] of [
  [401, /401|token/],
  ['hang', /did not answer/],
] as const)
  test(`the requester gets the cause and the manifest when the Git host's answer is: ${status}`, async ({
    page,
    demo: { github },
  }) => {
    github.refusal = { url: /./, status };
    try {
      await fillIn(page, 'prod-eu');
      await press(page, 'Next');
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        press(page, 'Download'),
      ]);
      expect(fs.readFileSync(await download.path(), 'utf8')).toContain(
        ENTRIES.url,
      );
      await expect(page.getByRole('alert')).toContainText(cause);

      for (const button of ['Review', 'Create']) await press(page, button);
      await expect(page).toHaveURL(/tasks/);
      await expect(page.getByText(cause).first()).toBeVisible();
      await expect(page.getByText(/^\s*at .*\.[jt]s:\d+/)).toHaveCount(0);
      await press(page, 'Start Over');
      await expect(page).toHaveURL(/formData=(?!.*apiVersion)/);
      await press(page, 'Next');
      await expect(input(page, 'url')).toHaveValue(ENTRIES.url);
    } finally {
      github.refusal = undefined;
    }
  });
