import { DATABASE_API } from 'api-readiness-test-support';
import { entityPage, expect, expectAccessible, test } from './fixtures';
import { fill, input, openForm, OUR_FIELDS, press } from './form';

const USER = 'user:default/stranger';
test.use({
  moreConfig: {
    auth: {
      providers: {
        guest: { userEntityRef: USER, ownershipEntityRefs: [USER] },
      },
    },
  },
});

test('a user in no group sees verdicts, is told whom to ask, and requests into an open namespace', async ({
  page,
  demo,
}) => {
  await page.goto(`${entityPage(DATABASE_API)}/readiness`);
  await expect(
    page.getByText(/Instances of other teams are hidden from you/),
  ).toBeVisible();
  await expect(
    page.getByText('There are none that you have permission to see.'),
  ).toHaveCount(2);
  await expect(page.locator('body')).not.toContainText('ledger');
  expect(
    await demo.portal.get('/api/catalog/entities?filter=spec.type=instance'),
  ).toEqual([]);

  const enter = async () => {
    await openForm(page, DATABASE_API, 'prod-us');
    await press(page, 'Next');
    await fill(page, {
      name: 'orders',
      namespace: 'observability',
      sizeGb: '10',
    });
    await input(page, 'namespace').blur();
    await expect(input(page, 'namespace')).toHaveAccessibleDescription(
      /belongs to the team observability\. Ask .*\(data-services\) or an admin/,
    );
  };
  await expectAccessible(page, OUR_FIELDS, enter);
  await fill(page, { namespace: 'sandbox' });
  await press(page, 'Next');
  await expect(page.getByText('This goes into a pull request')).toBeVisible();
  demo.gitlab.refusal = {
    url: /merge_requests$/,
    method: 'POST',
    status: 502,
    isAfterWork: true,
  };
  for (const button of ['Review', 'Create']) await press(page, button);
  await expect(
    page.getByText(/The pull request is not confirmed/).first(),
  ).toBeVisible();
  await page.goto('/api-readiness/requests');
  await expect(
    page.getByRole('link', { name: /Pull request #1/ }),
  ).toBeVisible();
  expect(demo.gitlab.changes).toHaveLength(1);
});
