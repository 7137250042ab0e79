import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { NO_PROVIDER_CONFIG } from 'api-readiness-test-support';
import { expect, expectAccessible, openPlatformTab, test } from './fixtures';

test("an incident leads from the first screen to an instance's root cause", async ({
  page,
}) => {
  const line = page.getByRole('list', { name: 'Incidents' });
  await expect(line).toContainText(
    /Incident on prod-us: new requests for .* may fail/,
  );
  await expectAccessible(page);
  await line.getByRole('link').click();
  const incidents = page.getByRole('region', { name: 'Incidents' });
  await expect(incidents.getByRole('listitem')).toHaveText([
    /prod-us.*3 failing.*ProviderConfig.*regulated/,
  ]);
  await expectAccessible(page);

  await incidents.getByRole('link', { name: /^Composition/ }).click();
  const linked = page
    .getByRole('listitem', { name: 'History of prod-us' })
    .locator('[aria-current]');
  await expect(linked).toContainText(
    'grafana-repository changed from revision 1 to 2',
  );
  await expect(linked).toBeInViewport();
  await expectAccessible(page);
  await page.goBack();

  await incidents
    .getByRole('link', { name: 'GrafanaProvisioningRepository' })
    .click();
  const instances = page.getByRole('list', { name: 'Instances' });
  await expect(instances.getByRole('listitem')).toHaveText([
    /payments\/audits/,
    /risk\/alerts/,
  ]);
  await expect(
    page.getByText('Only the instances in one incident'),
  ).toBeVisible();
  await instances.getByText('risk/alerts').click();
  await expect(
    instances.getByText(NO_PROVIDER_CONFIG, { exact: true }),
  ).toBeVisible();
});

test('without a Git host, an incident becomes a patch, by keyboard', async ({
  page,
  demo: { folder, portal },
}) => {
  await openPlatformTab(page);
  const button = page.getByRole('button', { name: 'Record as a defect' });
  const dialog = page.getByRole('dialog');
  await expectAccessible(page, '[role=dialog]', async () => {
    await page.reload();
    await button.press('Enter');
    await dialog.getByRole('radio', { name: 'Notice' }).press('ArrowDown');
    await expect(
      dialog.getByRole('list', { name: 'Verdicts that change' }),
    ).toContainText('GrafanaStack on prod-usDegradedBlocked');
  });
  await expect(
    dialog.getByRole('button', { name: 'Open the pull request' }),
  ).toHaveCount(0);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    dialog.getByRole('button', { name: 'Download' }).press('Enter'),
  ]);
  await page.keyboard.press('Escape');
  await expect(button).toBeFocused();

  const register = `${folder}/platform/api-readiness.yaml`;
  const original = fs.readFileSync(register);
  const stack = page
    .getByRole('table', { name: 'APIs by estate' })
    .getByRole('row', { name: /GrafanaStack/ });
  try {
    execFileSync('git', ['apply', await download.path()], {
      cwd: `${folder}/platform`,
    });
    await portal.post('/api/api-readiness/refresh');
    await expect(stack).toContainText(/Usable.*Blocked.*Usable/);
  } finally {
    fs.writeFileSync(register, original);
    await portal.post('/api/api-readiness/refresh');
  }
  await expect(stack).toContainText('Degraded');
});

test('the inbox leads from an incident to the change just before it', async ({
  page,
}) => {
  await page.getByRole('link', { name: 'Inbox' }).click();
  const items = page.getByRole('list', { name: 'Inbox' }).getByRole('listitem');
  await expect(items.first()).toContainText(
    /^Incident.*failing on prod-us.*ProviderConfig.*Record as a defect/,
  );
  await expect(items.nth(1)).toContainText(
    'GrafanaProvisioningConnection is blocked on prod-eu and prod-us',
  );
  await expectAccessible(page);

  const suspect = items
    .first()
    .getByRole('group', { name: 'Changes just before it began' })
    .getByRole('link')
    .first();
  await expect(suspect).toHaveText(/^Composition .* changed from revision/);
  const change = await suspect.innerText();
  await suspect.click();
  const lane = page.getByRole('listitem', { name: 'History of prod-us' });
  await expect(lane.locator('[aria-current]')).toContainText(change);
  await expect(lane.locator('[aria-current]')).toBeInViewport();
  await expectAccessible(page);
});
