// One request's whole life. The test plays the reviewer, the GitOps tool and Crossplane.
import path from 'node:path';
import type { Page } from '@playwright/test';
import {
  creating,
  database,
  erroring,
  type GitHost,
  type KubeApiServer,
  type KubeObject,
  type Portal,
} from 'api-readiness-test-support';
import { expect } from './fixtures';
import { fill, input, press, submit } from './form';
import {
  FOLDER,
  KUSTOMIZATION,
  LISTED,
  skipWithoutPrograms,
  test,
} from './liveEstate';

const FILE = `${FOLDER}/postgresdatabase-orders.yaml`;
const CLAIMS =
  '/apis/platform.example.org/v1/namespaces/shop/postgresdatabases';
const NO_ROOM =
  'create failed: operation error RDS: CreateDBInstance, https response error StatusCode: 400, StorageQuotaExceeded: the request would exceed the storage quota';

skipWithoutPrograms();

/** Writes what Crossplane would: the composed objects, and the claim's reference and status. */
async function reconcile(
  server: KubeApiServer,
  [claim, ...composed]: KubeObject[],
): Promise<void> {
  const { resourceRef, writeConnectionSecretToRef } = claim.spec ?? {};
  const linked = {
    ...claim,
    spec: { resourceRef, writeConnectionSecretToRef },
  };
  await server.apply([...composed, { ...linked, status: undefined }]);
  const { metadata } = await server.request<KubeObject>(
    'GET',
    `${CLAIMS}/orders`,
  );
  const conditions = (claim.status?.conditions as object[]).map(condition => ({
    ...condition,
    observedGeneration: metadata.generation,
  }));
  await server.apply([{ ...linked, status: { ...claim.status, conditions } }]);
}

const row = (page: Page, operation: string) =>
  page
    .getByRole('listitem')
    .filter({ hasText: `${operation} PostgresDatabase shop/orders on prod` });

/** The Git host is polled, so a merge takes a while to show. */
const expectRow = (page: Page, operation: string, text: RegExp) =>
  expect(row(page, operation)).toContainText(text, { timeout: 120_000 });

async function followPullRequest(page: Page, host: GitHost, operation: string) {
  await expect(
    page.getByRole('link', { name: 'Go to the pull request' }),
  ).toBeVisible();
  await page.getByRole('link', { name: 'API Readiness', exact: true }).click();
  await page.getByRole('link', { name: 'My requests', exact: true }).click();
  await expectRow(page, operation, /Its pull request is open/);
  await expect(
    row(page, operation).getByRole('link', { name: /^Pull request/ }),
  ).toHaveAttribute('href', host.changes[host.changes.length - 1].url);
  host.merge();
  await expectRow(page, operation, /The pull request has merged/);
}

async function notifications(portal: Portal): Promise<string[]> {
  const answer = await portal.get<{
    notifications: { payload: { title: string } }[];
  }>('/api/notifications/notifications');
  return answer.notifications
    .map(({ payload }) => payload.title)
    .filter(title => title.startsWith('PostgresDatabase shop/orders is'));
}

test('a database is found, requested, merged, failing, edited, ready, deleted and gone', async ({
  page,
  estate: { server, host, portal, deliver },
}) => {
  test.setTimeout(900_000);
  const failing = 'PostgresDatabase shop/orders is failing on prod';
  const inGit = (file: string) =>
    host.repository.bytes('show', `main:${file}`).toString();
  const expectTold = (...titles: string[]) =>
    expect.poll(() => notifications(portal)).toEqual(titles);

  await test.step('create', async () => {
    await page.getByRole('searchbox').fill('postgres database');
    await expect(page).toHaveURL(/q=postgres/);
    await page
      .getByRole('list', { name: 'APIs' })
      .getByRole('link', { name: /postgres/i })
      .first()
      .click();
    await page.getByRole('link', { name: 'Request', exact: true }).click();
    await page.getByRole('radio', { name: /^prod/ }).check();
    await press(page, 'Next');
    await fill(page, { name: 'orders', namespace: 'shop', sizeGb: '2000' });
    await submit(page);
    await followPullRequest(page, host, 'Create');
    expect(inGit(KUSTOMIZATION)).toBe(`${LISTED}  - ${path.basename(FILE)}\n`);
  });

  await test.step('fail', async () => {
    deliver();
    const states = { root: creating(), child: erroring(NO_ROOM) };
    await reconcile(server, database('shop/orders', states));
    await expectRow(page, 'Create', /Root cause: Instance shop-orders/);
    await expectRow(
      page,
      'Create',
      /StorageQuotaExceeded.*Owner \(data-services\)/,
    );
    await expectTold(failing);
  });

  await test.step('edit', async () => {
    // Somebody has been at the file since.
    const noted = `# Ask before you shrink it.\n${inGit(FILE)}`;
    host.repository.commit('Add a note', { [FILE]: noted });
    await page.getByRole('link', { name: 'Edit orders' }).click();
    await expect(input(page, 'sizeGb')).toHaveValue('2000');
    await fill(page, { sizeGb: '200' });
    await press(page, 'Next');
    await expect(page.getByRole('insertion')).toHaveText(['+  sizeGb: 200']);
    for (const button of ['Review', 'Open the pull request'])
      await press(page, button);
    await followPullRequest(page, host, 'Edit');
    expect(inGit(FILE)).toBe(noted.replace('2000', '200'));
  });

  await test.step('become ready', async () => {
    deliver();
    await reconcile(server, database('shop/orders'));
    await expectRow(page, 'Edit', /It is ready on prod/);
    await expect(
      row(page, 'Edit').getByRole('group', { name: 'Outputs' }),
    ).toContainText(
      /Endpointshop-orders\.db\.example\.org.*Connection Secretorders-connection in shop/,
    );
    await expectTold(failing.replace('failing', 'ready'), failing);
    expect(await server.request('GET', CLAIMS)).toMatchObject({
      items: [{ spec: { sizeGb: 200 } }],
    });
  });

  await test.step('delete', async () => {
    await row(page, 'Edit')
      .getByRole('link', { name: 'Delete orders' })
      .click();
    await expect(
      page.getByRole('list', { name: 'Composed objects' }),
    ).toContainText(/XPostgresDatabase.*SubnetGroup.*Instance/);
    await fill(page, { Type: 'orders' });
    for (const button of ['Review', 'Open the pull request'])
      await press(page, button);
    await followPullRequest(page, host, 'Delete');
    expect(host.repository.find(`main:${FILE}`)).toBeUndefined();
    expect(inGit(KUSTOMIZATION)).toBe(LISTED);
  });

  await test.step('be gone', async () => {
    deliver();
    await server.delete(database('shop/orders').slice(1));
    await expectRow(page, 'Delete', /It is gone from prod/);
    expect(await notifications(portal)).toHaveLength(2);
  });

  const writes = server.portalRequests.filter(
    ({ verb, requestURI }) =>
      !['get', 'list', 'watch'].includes(verb) &&
      !/dryRun=All|accessreviews|rulesreviews/.test(requestURI),
  );
  expect(writes).toEqual([]);
});
