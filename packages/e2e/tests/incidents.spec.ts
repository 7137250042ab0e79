import { NO_PROVIDER_CONFIG } from 'api-readiness-test-support';
import { expect, expectAccessible, test } from './fixtures';

test("an incident leads from the overview to an instance's root cause", async ({
  page,
}) => {
  const incidents = page.getByRole('region', { name: 'Incidents' });
  await expect(incidents.getByRole('listitem')).toHaveText([
    /prod-us.*3 failing.*ProviderConfig.*regulated/,
  ]);
  await expectAccessible(page);

  await incidents
    .getByRole('link', { name: 'GrafanaProvisioningRepository' })
    .click();
  const instances = page.getByRole('list', { name: 'Instances' });
  await expect(instances.getByRole('listitem')).toHaveText([
    /payments\/audits/,
    /risk\/alerts/,
  ]);
  await instances.getByText('risk/alerts').click();
  await expect(
    instances.getByText(NO_PROVIDER_CONFIG, { exact: true }),
  ).toBeVisible();
});
