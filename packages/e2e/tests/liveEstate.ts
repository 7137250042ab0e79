// A real kube-apiserver, two repositories on a Git host, and a portal on them. The tests play the controllers.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import {
  connection,
  crd,
  database,
  DATABASE_API,
  dataEstate,
  DEMO_PLATFORM,
  demoFiles,
  eventually,
  findProgram,
  GitHost,
  grafanaEstate,
  grafanaFunction,
  KubeApiServer,
  Portal,
  PROJECT_ROOT,
  rule,
  Scratch,
  withCrds,
  type KubeObject,
} from 'api-readiness-test-support';
import { test as base } from './fixtures';

export const FOLDER = 'estates/prod/shop';
export const KUSTOMIZATION = `${FOLDER}/kustomization.yaml`;
export const LISTED = '# What the shop runs.\nresources:\n  - settings.yaml\n';
const SETTINGS =
  'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: settings, namespace: shop }\n';
export const PINS = 'packages/pins.yaml';

/** The demo's platform before anyone had tried Git Sync: no defect is known, and the fix is not pinned. */
function earlyPlatform(): Record<string, string> {
  const files = demoFiles();
  return {
    ...files,
    'api-readiness.yaml': files['api-readiness.yaml'].replace(
      /^defects:.*(?=^proofs:)/ms,
      '',
    ),
    [PINS]: files[PINS].replace(
      grafanaFunction('pinned'),
      grafanaFunction('before-fix'),
    ),
  };
}

interface Estate {
  server: KubeApiServer;
  /** Has the repository that requests go to. */
  host: GitHost;
  /** Has the platform's own repository. */
  platform: GitHost;
  portal: Portal;
  /** Applies the main branch and prunes, as a GitOps tool does. */
  deliver(): void;
}

/** The claim's CRD, with the field and the status that Crossplane writes. */
function claimCrd(): KubeObject {
  const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const spec = {
    type: 'object',
    required: ['sizeGb'],
    properties: {
      sizeGb: { type: 'integer', minimum: 10 },
      resourceRef: open,
      writeConnectionSecretToRef: open,
    },
  };
  return crd('platform.example.org/v1', 'PostgresDatabase', {
    namespaced: true,
    schema: { type: 'object', properties: { spec, status: open } },
  });
}

const COMPOSED_GROUPS = [
  'rds.aws.upbound.io',
  'oss.grafana.m.crossplane.io',
  'external-secrets.io',
];

async function install(server: KubeApiServer): Promise<void> {
  const crds = withCrds([
    ...database('shop/none'),
    ...connection('shop/none'),
  ]).filter(
    ({ metadata }) =>
      COMPOSED_GROUPS.some(group => metadata.name.endsWith(group)) ||
      metadata.name.startsWith('xdatabasenetworks'),
  );
  await server.apply([
    ...withCrds([
      ...dataEstate('postgres-database'),
      ...grafanaEstate('before-fix'),
    ]),
    ...crds,
    claimCrd(),
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } },
  ]);
  const printed = execFileSync(
    path.join(PROJECT_ROOT, 'scripts/api-readiness'),
    [
      ...['rbac', '--dry-run', '--json', '--repo', DEMO_PLATFORM],
      ...['--kubeconfig', server.kubeconfig, '--context', 'admin'],
    ],
    { stdio: 'pipe' },
  );
  const role = JSON.parse(printed.toString());
  // With no instance yet, the command cannot know the composed kinds.
  for (const group of ['platform.example.org', ...COMPOSED_GROUPS])
    role.rules.push(rule(group, ['*'], ['get', 'list', 'watch']));
  await server.grant(role);
}

const configFor = (
  server: KubeApiServer,
  host: GitHost,
  platform: GitHost,
) => ({
  integrations: {
    github: [host, platform].map(one => one.integration('github')),
  },
  apiReadiness: {
    repositories: [{ url: `http://${platform.host}/acme/platform/tree/main` }],
    estates: [
      {
        name: 'prod',
        kubeconfig: { path: server.kubeconfig, context: 'portal' },
        dryRun: true,
        requests: {
          url: `http://${host.host}/acme/gitops`,
          path: 'estates/prod',
        },
      },
    ],
    catalog: {
      schedule: { frequency: { seconds: 5 }, timeout: { minutes: 1 } },
    },
  },
});

export const test = base.extend<object, { estate: Estate }>({
  estate: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const scratch = new Scratch();
      const host = await GitHost.start();
      const platform = await GitHost.start();
      const server = await KubeApiServer.start();
      let portal: Portal | undefined;
      const deliver = () =>
        execFileSync('kubectl', [
          ...['apply', '-k', path.join(host.repository.root, FOLDER)],
          ...['--prune', '--all', '--cache-dir', scratch.root],
          '--prune-allowlist=platform.example.org/v1/PostgresDatabase',
          ...['--kubeconfig', server.kubeconfigOf('admin')],
        ]);
      try {
        host.repository.commit('Add the shop', {
          [KUSTOMIZATION]: LISTED,
          [`${FOLDER}/settings.yaml`]: SETTINGS,
        });
        host.protectedBranches = /^main$/;
        platform.repository.commit('Add the platform', earlyPlatform());
        await install(server);
        portal = await Portal.start({
          startArguments: ['--repo', DEMO_PLATFORM],
          config: configFor(server, host, platform),
        });
        const template = `/api/catalog/entities/by-name/template/api-readiness/${DATABASE_API}`;
        await eventually(() => portal?.get(template), 120_000);
        await provide({ server, host, platform, portal, deliver });
      } finally {
        await Promise.all([portal?.stop(), server.stop()]);
        host.stop();
        platform.stop();
        scratch.remove();
      }
    },
    { scope: 'worker', timeout: 900_000 },
  ],
  baseURL: ({ estate }, provide) => provide(estate.portal.url),
  // These tests are long, and a missing input should not take all of their time.
  actionTimeout: 45_000,
});

/** Each file calls this, since a skip applies to the file that declares it. */
export const skipWithoutPrograms = () =>
  test.skip(
    !process.env.CI &&
      ![...KubeApiServer.programs, 'kubectl'].every(findProgram),
    'It needs kube-apiserver, etcd and kubectl',
  );
