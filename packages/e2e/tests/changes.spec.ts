import type { Page } from '@playwright/test';
import { CONNECTION_API } from 'api-readiness-test-support';
import { entityPage, expect, expectAccessible, test } from './fixtures';
import { fill, input, openForm, OUR_FIELDS, press } from './form';

const DATABASES = 'postgresdatabases.platform.example.org';
const FILE = 'estates/eu/checkout/postgresdatabase-orders.yaml';
const ORDERS = `# Checkout's orders.
apiVersion: platform.example.org/v1
kind: PostgresDatabase
metadata:
  name: orders
  namespace: checkout
spec:
  sizeGb: 50 # Grown in August.
`;

async function openInstance(
  page: Page,
  api: string,
  estate: string,
  name: string,
) {
  await page.goto(`${entityPage(api)}/readiness?estate=${estate}`);
  await page
    .getByRole('region', { name: 'Instances' })
    .getByRole('button', { name: new RegExp(`/\\s*${name}`) })
    .first()
    .click();
}

async function sendChange(page: Page) {
  for (const button of ['Review', 'Open the pull request'])
    await press(page, button);
  await expect(
    page.getByRole('link', { name: 'Go to the pull request' }),
  ).toBeVisible();
}

test('a name in use leads to an edit, which overwrites nothing and changes one line', async ({
  page,
  demo: { github },
}) => {
  github.repository.commit('Add orders', { [FILE]: ORDERS });
  await openForm(page, DATABASES, 'prod-eu');
  await press(page, 'Next');
  await fill(page, { name: 'orders', namespace: 'checkout', sizeGb: '10' });
  await page.getByRole('link', { name: 'Edit orders instead' }).click();
  await expect(input(page, 'sizeGb')).toHaveValue('50');
  expect(
    JSON.parse(new URL(page.url()).searchParams.get('formData') ?? ''),
  ).toEqual({
    api: DATABASES,
    estate: 'prod-eu',
    namespace: 'checkout',
    name: 'orders',
  });
  await press(page, 'Next');
  await expect(page.getByText(/has no changes yet/)).toHaveCount(1);

  const theirs = ORDERS.replace('50', '55');
  github.repository.commit('Grow orders', { [FILE]: theirs });
  await fill(page, { sizeGb: '60' });
  await expect(page.getByText(/The file changed in Git/)).toBeVisible();
  await press(page, 'Start again');
  await expect(input(page, 'sizeGb')).toHaveValue('55');

  await expectAccessible(page, OUR_FIELDS, async () => {
    await page.reload();
    await fill(page, { sizeGb: '60' });
    await press(page, 'Next');
    await expect(page.getByRole('insertion')).toHaveText([
      '+  sizeGb: 60 # Grown in August.',
    ]);
  });
  await sendChange(page);
  expect(github.changes.at(-1)?.files).toEqual({
    [FILE]: theirs.replace('55', '60'),
  });
});

test('a delete lists what goes with it, needs the name, and works while the API is blocked', async ({
  page,
  demo: { github, portal },
}) => {
  const {
    items: [{ namespace, name, nodes }],
  } = await portal.get<{
    items: { namespace: string; name: string; nodes: { kind: string }[] }[];
  }>(`/api/api-readiness/instances?api=${CONNECTION_API}&estate=prod-eu`);
  const file = `estates/eu/${namespace}/grafanaprovisioningconnection-${name}.yaml`;
  github.repository.commit('Add a connection', {
    [file]: `apiVersion: platform.example.org/v1beta1\nkind: ${nodes[0].kind}\nmetadata: { name: ${name}, namespace: ${namespace} }\n`,
  });
  await expectAccessible(page, OUR_FIELDS, async () => {
    await openInstance(page, CONNECTION_API, 'prod-eu', name);
    await page.getByRole('link', { name: `Delete ${name}` }).click();
    await expect(
      page.getByRole('list', { name: 'Composed objects' }).getByRole('strong'),
    ).toHaveText(nodes.slice(1).map(({ kind }) => kind));
  });
  await fill(page, { Type: 'another' });
  await press(page, 'Review');
  await expect(page.getByText(`needs the name ${name}`)).toBeVisible();
  await fill(page, { Type: name });
  await sendChange(page);
  expect(github.changes.at(-1)?.removed).toEqual([file]);
});
