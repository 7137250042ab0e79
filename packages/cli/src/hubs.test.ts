import { execFileSync } from 'node:child_process';
import path from 'node:path';
import {
  connection,
  crd,
  DEMO_PLATFORM,
  describeWith,
  grafanaEstate,
  KubeApiServer,
  listOf,
  object,
  suiteScratch,
} from 'api-readiness-test-support';
import { cli } from './__testUtils__/cli';

jest.setTimeout(120_000);

const scratch = suiteScratch();
const URL = 'https://git.example.org/gitops';
const application = object(
  'argoproj.io/v1alpha1',
  'Application',
  'argocd/app',
  {
    spec: {
      source: { repoURL: URL, path: 'requests' },
      destination: { name: 'eu-1' },
    },
    status: {
      sourceType: 'Directory',
      sync: { status: 'OutOfSync' },
      resources: [
        {
          group: 'pkg.crossplane.io',
          kind: 'Function',
          name: 'function-grafana',
        },
      ],
    },
  },
);
const snapshotOf = (name: string, objects) =>
  `${name}=${scratch.file(`${name}.json`, listOf(objects))}`;
const on = (estate: string) => [
  '--repo',
  DEMO_PLATFORM,
  '--estate',
  estate,
  '--destination',
  'prod=eu-1',
];

async function check(...args: string[]) {
  const { stdout, stderr } = await cli(
    'check',
    ...on(snapshotOf('prod', grafanaEstate('old'))),
    '--json',
    ...args,
  );
  const { delivery } = JSON.parse(stdout).estates[0].packages.find(
    ({ name }) => name === 'function-grafana',
  );
  return { delivery, stdout, stderr };
}

it.each(['--hub', '--estate'])(
  'finds an Application on another cluster, given as %s',
  async flag => {
    const { delivery } = await check(
      flag,
      snapshotOf('central', [application]),
    );
    expect(delivery).toMatchObject({
      hub: 'central',
      state: 'waiting-for-sync',
    });
  },
);

it('says that a hub was not seen', async () => {
  const { stdout, stderr } = await check('--hub', 'central=missing.json');
  expect(stderr).toContain('warning: central cannot be read');
  expect(stdout).toContain(
    'the Application objects on central could not be read',
  );
});

it.each([
  ['--destination', 'lab=eu-1', 'no estate has that name'],
  ['--destination', 'eu-1', 'ESTATE=NAME'],
  ['--hub', 'prod=hub.json', 'an estate or another hub has that name'],
])('refuses %s %s', async (flag, value, error) => {
  expect(
    await cli('check', ...on(snapshotOf('prod', grafanaEstate())), flag, value),
  ).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(error),
  });
});

it('warns in the preflight of a file that the Application skips', async () => {
  const [{ apiVersion, kind, spec }] = connection('team/git');
  const request = JSON.stringify({
    apiVersion,
    kind,
    metadata: { name: 'git', namespace: 'team' },
    spec,
  });
  const cwd = scratch.folder({
    'requests/a.json': request,
    'requests/team/b.json': request,
  });
  execFileSync('git', ['init', '-q'], { cwd });
  execFileSync('git', ['remote', 'add', 'origin', `${URL}.git`], { cwd });
  const { stdout } = await cli(
    'preflight',
    path.join(cwd, 'requests'),
    ...on(snapshotOf('prod', grafanaEstate())),
    ...['--hub', snapshotOf('central', [application]), '--json'],
  );
  expect(
    JSON.parse(stdout)
      .flatMap(({ reasons }) => reasons)
      .filter(({ code }) => code === 'not-applied'),
  ).toMatchObject([
    { message: expect.stringContaining('skips `requests/team/b.json`') },
  ]);
});

describeWith(...KubeApiServer.programs)('a live hub', () => {
  let server: KubeApiServer;
  afterAll(() => server?.stop());

  it("needs only Argo CD's kinds, also for a snapshot", async () => {
    server = await KubeApiServer.start();
    await server.apply([
      crd('argoproj.io/v1alpha1', 'Application', { namespaced: true }),
      application,
    ]);
    await server.grant({
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'ClusterRole',
      metadata: { name: 'portal' },
      rules: [
        {
          apiGroups: ['argoproj.io'],
          resources: ['applications', 'applicationsets'],
          verbs: ['list', 'watch'],
        },
      ],
    });
    const kubeconfig = ['--kubeconfig', server.kubeconfig];
    expect(await check('--hub', 'portal', ...kubeconfig)).toMatchObject({
      delivery: { hub: 'portal' },
      stderr: '',
    });

    const { stdout, stderr } = await cli(
      'snapshot',
      '--hub',
      '--context',
      'portal',
      ...kubeconfig,
    );
    expect(stderr).toBe('');
    const { delivery } = await check(
      '--hub',
      `central=${scratch.file('hub.json', stdout)}`,
    );
    expect(delivery).toMatchObject({ hub: 'central' });
  });
});
