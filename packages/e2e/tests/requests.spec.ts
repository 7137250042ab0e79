import fs from 'node:fs';
import {
  connection,
  CONNECTION_API,
  demoApis,
  eventually,
  findProgram,
  KubeApiServer,
  plantedKey,
  Portal,
  REPOSITORY_API,
  strictCrd,
} from 'api-readiness-test-support';
import { expect, expectAccessible, test } from './fixtures';
import { fill, input, openForm, OUR_FIELDS, press, submit } from './form';

const HOSTILE = '${{ 7 * 7 }} {% if true %}x{% endif %} {# y #} ../z';
const CONNECTION = {
  name: 'git',
  namespace: 'team',
  stack: 'main',
  appId: '1',
  installationId: '2',
  remoteKey: 'git-sync',
};

async function runTask(portal: Portal, api: string, values: object) {
  const { id } = await portal.post<{ id: string }>('/api/scaffolder/v2/tasks', {
    templateRef: `template:api-readiness/${api}`,
    values,
  });
  const status = await eventually(async () => {
    const task = await portal.get<{ status: string }>(
      `/api/scaffolder/v2/tasks/${id}`,
    );
    expect(['failed', 'completed']).toContain(task.status);
    return task.status;
  });
  return {
    status,
    log: JSON.stringify(
      await portal.get(`/api/scaffolder/v2/tasks/${id}/events`),
    ),
  };
}

test("the card's Request button leads to a manifest that a real server accepts", async ({
  page,
}) => {
  test.skip(
    !process.env.CI && !KubeApiServer.programs.every(findProgram),
    'It needs kube-apiserver and etcd',
  );
  await expectAccessible(page, OUR_FIELDS, () =>
    openForm(page, CONNECTION_API, 'prod-eu'),
  );
  await expectAccessible(page, OUR_FIELDS, async () => {
    await page.evaluate(() => window.sessionStorage.clear());
    await openForm(page, REPOSITORY_API, 'staging');
    await press(page, 'Next');
    await expect(input(page, 'url')).toBeVisible();
    await expect(
      page.getByRole('link', { name: /^Request a new GrafanaStack/ }),
    ).toBeVisible();
    await press(page, 'Next');
    await expect(input(page, 'url')).toHaveAccessibleDescription(
      /This is required/,
    );
    await fill(page, {
      name: 'dashboards',
      namespace: 'default',
      stack: 'main',
      url: 'https://git.example.org/d',
      intervalSeconds: '60',
    });
    await expect(input(page, 'intervalSeconds')).toHaveAccessibleDescription(
      /syncs every 300 seconds/,
    );
  });

  await press(page, 'Next');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    press(page, 'Download'),
  ]);
  const manifest = fs.readFileSync(await download.path(), 'utf8');
  expect(manifest).toContain(
    'spec:\n  stack: main\n  url: https://git.example.org/d\n  sync:\n    intervalSeconds: 60\n',
  );

  const server = await KubeApiServer.start();
  try {
    await server.apply([strictCrd(demoApis('grafana-repository')[0])]);
    const dryRun = (text: string) =>
      eventually(() =>
        server.dryRun(
          '/apis/platform.example.org/v1beta1/namespaces/default/grafanaprovisioningrepositories',
          text,
        ),
      );
    expect([
      (await dryRun(manifest)).accepted,
      (await dryRun(manifest.replace('main', 'Main'))).accepted,
    ]).toEqual([true, false]);
  } finally {
    await server.stop();
  }
});

test('a blocked estate is refused with the next step, until an owner gives a reason', async ({
  page,
  demo,
}) => {
  const earlier = demo.github.changes.length;
  await openForm(page, CONNECTION_API, 'prod-eu');
  await press(page, 'Next');
  await expect(page.getByText(/prod-eu does not accept requests/)).toHaveCount(
    1,
  );
  await expect(
    page.getByText(/fix the error that Kustomization flux-system\/packages/),
  ).toHaveCount(1);

  await input(page, 'Reason for the override').fill(`A trial ${HOSTILE}`);
  await press(page, 'Next');
  await fill(page, { ...CONNECTION, remoteKey: HOSTILE });
  await expect(input(page, 'inline')).toHaveCount(0);
  await submit(page);

  const opened = demo.github.changes.slice(earlier);
  await expect(
    page.getByRole('link', { name: 'Go to the pull request' }),
  ).toHaveAttribute('href', opened[0].url);
  expect(opened).toMatchObject([
    {
      repository: 'acme/gitops',
      title: 'Request GrafanaProvisioningConnection team/git on prod-eu',
      description: expect.stringMatching(
        /user:default\/guest[^]*Overridden[^]*Warnings[^]*holds the private key/,
      ),
      files: {
        'estates/eu/team/grafanaprovisioningconnection-git.yaml':
          expect.stringContaining(HOSTILE),
      },
    },
  ]);
  expect(opened[0].description).toContain(`A trial ${HOSTILE}`);
  expect(demo.portal.log).toMatch(/request-override.*A trial/);
  await expect(page.getByText(/merge request/)).toHaveCount(0);
});

test('a pasted key is refused at its field, and reaches no task or log', async ({
  page,
  demo,
}) => {
  const key = plantedKey();
  await openForm(page, CONNECTION_API, 'staging');
  await press(page, 'Next');
  await fill(page, { ...CONNECTION, remoteKey: key.base64 });
  await expect(input(page, 'remoteKey')).toHaveAccessibleDescription(
    /holds a credential/,
  );
  await press(page, 'Next');
  await expect(page.getByText(/has 1 problem to correct/)).toHaveCount(1);
  await expect(page.getByText(/This holds a credential/)).toHaveCount(1);

  await fill(page, { remoteKey: 'after-the-key' });
  await submit(page);
  await expect(page.getByText(/No repository is set/)).toBeVisible();
  const { stored, log } = demo.portal;
  expect([
    stored.includes('after-the-key'),
    key.isIn(stored),
    key.isIn(log),
  ]).toEqual([true, false, false]);
});

test('a task that is sent straight to the scaffolder is refused as the form is', async ({
  demo: { portal, gitlab },
}) => {
  const [{ apiVersion, kind, spec }] = connection('team/c');
  const request = {
    apiVersion,
    kind,
    metadata: { name: 'c', namespace: 'team' },
    spec,
  };
  const refusals: [object, string][] = [
    [{ estate: 'prod-us', request }, '(api-blocked)'],
    [
      {
        estate: 'prod-us',
        overrideReason: 'Please',
        request: {
          ...request,
          spec: { ...spec, credential: { remoteKey: 'k', inline: 'x' } },
        },
      },
      '(rule)',
    ],
    [
      {
        estate: 'staging',
        request: {
          ...request,
          metadata: { name: '../../x', namespace: 'team' },
        },
      },
      '(schema)',
    ],
  ];
  for (const [values, code] of refusals)
    expect(await runTask(portal, CONNECTION_API, values)).toEqual({
      status: 'failed',
      log: expect.stringContaining(code),
    });
  expect(gitlab.changes).toEqual([]);

  expect(
    await runTask(portal, CONNECTION_API, {
      estate: 'prod-us',
      overrideReason: 'A trial',
      request,
    }),
  ).toMatchObject({ status: 'completed' });
  expect(gitlab.changes).toMatchObject([
    {
      repository: 'acme/us/gitops',
      base: 'live',
      files: {
        'team/grafanaprovisioningconnection-c.yaml':
          expect.stringContaining('appId: "1001"'),
      },
    },
  ]);
});

test('an override leaves an audit line at the log level of scripts/start', async () => {
  const portal = await Portal.start({
    startArguments: [],
    env: { LOG_LEVEL: undefined },
  });
  try {
    const [{ apiVersion, kind, spec }] = connection('team/c');
    const metadata = { name: 'c', namespace: 'team' };
    await eventually(async () =>
      expect(
        await portal.post('/api/api-readiness/requests/publish', {
          operation: 'create',
          api: CONNECTION_API,
          estate: 'prod-eu',
          overrideReason: 'A trial',
          request: { apiVersion, kind, metadata, spec },
        }),
      ).toMatchObject({ allowed: true }),
    );
    await expect.poll(() => portal.log).toMatch(/request-override.*A trial/);
    expect(portal.log).not.toContain('Plugin initialization');
  } finally {
    await portal.stop();
  }
});

test('a hand-written template can use the picker and the action, whose examples are on the actions page', async ({
  page,
  demo,
}) => {
  await page.goto('/create/templates/default/small-database');
  await page.getByRole('radio', { name: /^staging/ }).check();
  await fill(page, { Name: 'orders', Namespace: 'team' });
  for (const button of ['Review', 'Create']) await press(page, button);
  await expect(page.getByText('sizeGb')).toBeVisible();

  const actions = await demo.portal.get<{ id: string; examples?: unknown[] }[]>(
    '/api/scaffolder/v2/actions',
  );
  expect(
    actions
      .filter(({ id }) => /^api-readiness:(?:preflight|publish)$/.test(id))
      .map(({ examples }) => examples?.length),
  ).toEqual([1, 2]);
});
