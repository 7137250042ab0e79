import {
  CONNECTION_API,
  DATABASE_API,
  GATEWAY,
  plantedKey,
  POLICY_API,
} from 'api-readiness-test-support';
import { entityPage, expect, expectAccessible, test } from './fixtures';

test('a silent policy is shown as such, with the rule that its controller lacks', async ({
  page,
}) => {
  await page.goto(entityPage(POLICY_API));
  const estate = page.getByRole('listitem', { name: 'prod-eu' });
  await expect(estate).toContainText(
    /Degraded.*may not write the status of SecurityPolicy.*1 silent/,
  );
  await estate.getByText(/^The fix/).click();
  await estate.getByText('Minimal RBAC rule that fixes it').click();
  await expect(
    estate.getByText(/kubebuilder:rbac.*securitypolicies\/status/),
  ).toBeVisible();
  await expectAccessible(page);
});

test('a narrowing says who can read the key', async ({ page }) => {
  await page.goto(entityPage(CONNECTION_API));
  await page.getByText(/Who can read the credential/).click();
  await expect(
    page.getByText(/In checkout: Group contractors, through RoleBinding/),
  ).toBeVisible();
});

test('a pasted denial is explained, with its near miss, and is kept nowhere', async ({
  page,
  demo,
}) => {
  const key = plantedKey();
  const error = `pasted-marker: securitypolicies.${GATEWAY} "login" is forbidden: User "system:serviceaccount:edge:policy-sync" cannot update resource "securitypolicies/status" in API group "${GATEWAY}" in the namespace "checkout"`;
  const answer = page.getByRole('region', { name: 'What it means' });
  await expectAccessible(page, undefined, async () => {
    await page.goto('/api-readiness/explain');
    await page
      .getByLabel('The error')
      .fill(JSON.stringify({ level: 'error', error, key: key.pem }));
    await page.getByRole('button', { name: /None/ }).click();
    await page.getByRole('option', { name: 'prod-eu' }).click();
    await page.getByRole('button', { name: 'Explain' }).click();
    await expect(answer).toContainText(
      /Refused byKubernetes RBAC.*still denied.*not on its subresource.*--subresource=status/s,
    );
  });
  const { stored, log } = demo.portal;
  expect([
    key.isIn((await answer.textContent()) ?? ''),
    (stored + log).includes('pasted-marker'),
  ]).toEqual([false, false]);

  await page
    .getByLabel('The error')
    .fill(`${error}\n${error.replace('update', 'patch')}`);
  await expect(answer).toBeHidden();
  await page.getByRole('button', { name: 'Explain' }).click();
  await expect(
    page.getByRole('region', { name: 'Denial 2 of 2' }),
  ).toContainText('permission to patch');
});

test("a failing instance's denial is explained in its tree", async ({
  page,
}) => {
  await page.goto(`${entityPage(DATABASE_API)}/readiness?estate=prod-us`);
  const instances = page.getByRole('list', { name: 'Instances' });
  await instances.getByText('search/index').click();
  await instances.getByText('Cause and fix').click();
  await expect(instances).toContainText(
    /Kubernetes RBAC will not fix this.*Security/s,
  );
});
