// The demo's platform, and the pieces of its estates. Tests use them too, so the demo is known to work.
import fs from 'node:fs';
import path from 'node:path';
import { parseAllDocuments } from 'yaml';
import { crd } from './controlPlane';
import {
  compose,
  firstRevisionOf,
  installed,
  runningPackage,
  selecting,
} from './crossplane';
import { PROJECT_ROOT, readFiles } from './files';
import {
  condition,
  DAY,
  digestOf,
  object,
  ready,
  withLabels,
  type KubeCondition,
  type KubeObject,
} from './objects';

export const DEMO_PLATFORM = path.join(PROJECT_ROOT, 'examples/platform');

// A snapshot is dated by its file, so an old checkout would add "Old data" to what tests expect.
for (const name of ['prod-eu', 'prod-us', 'staging']) {
  const file = path.join(PROJECT_ROOT, `examples/estates/${name}.yaml`);
  const savedAt = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (savedAt && Date.now() - savedAt > 12 * 60 * 60_000)
    fs.utimesSync(file, new Date(), new Date());
}

export const CONNECTION_API =
  'grafanaprovisioningconnections.platform.example.org';
export const REPOSITORY_API =
  'grafanaprovisioningrepositories.platform.example.org';
export const DATABASE_API = 'postgresdatabases.platform.example.org';

export const REFUSAL =
  'create failed: 403 PermissionDenied: identity type access-policy not allowed, expected either user or service-account: invalid identity';

export const NO_PROVIDER_CONFIG =
  'connect failed: cannot get referenced ProviderConfig: ClusterProviderConfig.grafana.m.crossplane.io "regulated" not found';

export const PLATFORM = 'platform.example.org';
export const GRAFANA = 'oss.grafana.m.crossplane.io/v1alpha1';

export const demoFiles = (): Record<string, string> => readFiles(DEMO_PLATFORM);

/** The named files of the demo's apis/ folder, installed. */
export function demoApis(...names: string[]): KubeObject[] {
  const files = demoFiles();
  return names.flatMap(name =>
    parseAllDocuments(files[`apis/${name}.yaml`])
      .map(document => installed(document.toJS()))
      .flatMap(item =>
        item.kind === 'Composition' ? [item, firstRevisionOf(item)] : [item],
      ),
  );
}

/** `pinned` and `first-fix` have the fix. */
export const grafanaFunction = (build: string): string =>
  `registry.example.org/platform/function-grafana@${digestOf(`function-grafana/${build}`)}`;

export function grafanaEstate(
  build = 'pinned',
  provider = 'v2.14.0',
): KubeObject[] {
  return [
    ...demoApis('grafana-connection', 'grafana-repository', 'grafana-stack'),
    ...runningPackage('Function', 'function-grafana', grafanaFunction(build)),
    ...runningPackage(
      'Provider',
      'provider-grafana',
      `registry.example.org/grafana/provider-grafana:${provider}`,
    ),
  ];
}

export function dataEstate(...apis: string[]): KubeObject[] {
  return [
    ...demoApis(...apis),
    ...runningPackage(
      'Function',
      'function-data',
      'registry.example.org/platform/function-data:v1.8.0',
    ),
  ];
}

interface TreeOptions {
  age?: number;
  root?: KubeCondition[];
  child?: KubeCondition[];
}

export function connection(
  id: string,
  { age, root = ready(age), child = ready(age) }: TreeOptions = {},
): KubeObject[] {
  const spec = {
    stack: 'main',
    github: { appId: '1001', installationId: '2002' },
    credential: { remoteKey: 'git-sync' },
  };
  return compose(
    selecting(
      'grafana-connection',
      object(`${PLATFORM}/v1beta1`, 'GrafanaProvisioningConnection', id, {
        age,
        spec,
        conditions: root,
      }),
    ),
    [
      [
        object('external-secrets.io/v1', 'ExternalSecret', `${id}-key`, {
          age,
          conditions: [condition('Ready', 'True', 'SecretSynced', { age })],
        }),
      ],
      [
        object(GRAFANA, 'ConnectionV0Alpha1', id, {
          age,
          spec: { forProvider: { spec: { type: 'github' } } },
          conditions: child,
        }),
      ],
    ],
  );
}

export function repository(
  id: string,
  intervalSeconds = 300,
  { root = ready(), child = ready() }: TreeOptions = {},
): KubeObject[] {
  const spec = {
    stack: 'main',
    url: 'https://git.example.org/dashboards',
    sync: { enabled: true, intervalSeconds },
  };
  return compose(
    selecting(
      'grafana-repository',
      object(`${PLATFORM}/v1beta1`, 'GrafanaProvisioningRepository', id, {
        spec,
        conditions: root,
      }),
    ),
    [[object(GRAFANA, 'RepositoryV0Alpha1', id, { conditions: child })]],
  );
}

export function stack(
  id: string,
  region: string,
  { root = ready(), child = ready() }: TreeOptions = {},
): KubeObject[] {
  return compose(
    selecting(
      'grafana-stack',
      object(`${PLATFORM}/v1beta1`, 'GrafanaStack', id, {
        age: 60 * DAY,
        spec: { region },
        conditions: root,
      }),
    ),
    [
      [
        object('cloud.grafana.m.crossplane.io/v1alpha1', 'Stack', id, {
          age: 60 * DAY,
          conditions: child,
        }),
      ],
    ],
  );
}

/** A Crossplane 1 claim, whose composite composes another. */
export function database(
  id: string,
  { age, child = ready(age), root = ready(age) }: TreeOptions = {},
): KubeObject[] {
  const name = id.replace('/', '-');
  const cloud = (kind: string, conditions = ready(age)) => [
    object('rds.aws.upbound.io/v1beta1', kind, name, {
      age,
      conditions,
      spec: {
        forProvider: {},
        deletionPolicy: kind === 'Instance' ? 'Orphan' : 'Delete',
      },
    }),
  ];
  const network = compose(
    object(`${PLATFORM}/v1`, 'XDatabaseNetwork', name, {
      age,
      conditions: ready(age),
    }),
    [cloud('SubnetGroup')],
    'legacy',
  );
  const composite = compose(
    selecting(
      'postgres-database',
      object(`${PLATFORM}/v1`, 'XPostgresDatabase', name, {
        age,
        conditions: root,
      }),
      'legacy',
    ),
    [network, cloud('Instance', child)],
    'legacy',
  );
  return compose(
    selecting(
      'postgres-database',
      object(`${PLATFORM}/v1`, 'PostgresDatabase', id, {
        age,
        spec: {
          sizeGb: 50,
          writeConnectionSecretToRef: {
            name: `${id.split('/')[1]}-connection`,
          },
        },
        status: root.every(({ status }) => status === 'True')
          ? { endpoint: `${name}.db.example.org`, port: 5432 }
          : undefined,
        conditions: root,
      }),
      'claim',
    ),
    [composite],
    'claim',
  );
}

const allTrue = (reasons: Record<string, string>) =>
  Object.entries(reasons).map(([type, reason]) =>
    condition(type, 'True', reason),
  );

const GRAPH_LABEL = 'kro.run/resource-graph-definition-name';

/** The demo's kro API, as kro leaves it once it is Active. */
export function webServiceApi(): KubeObject[] {
  const [{ apiVersion, kind, metadata, spec }] = demoApis('web-service');
  return [
    object(apiVersion, kind, metadata.name, {
      spec,
      status: { state: 'Active', lastIssuedRevision: 1 },
      conditions: allTrue({
        GraphAccepted: 'Valid',
        GraphRevisionsResolved: 'Resolved',
        KindReady: 'Ready',
        ControllerReady: 'Running',
        Ready: 'Ready',
      }),
    }),
    withLabels(
      crd(`${PLATFORM}/v1alpha1`, 'WebService', { namespaced: true }),
      {
        'kro.run/owned': 'true',
        [GRAPH_LABEL]: metadata.name,
      },
    ),
  ];
}

/** Labels an object as kro labels the children of an instance. */
export function childOf(parent: KubeObject, child: KubeObject): KubeObject {
  const { uid, name, namespace } = parent.metadata;
  const [group, version] = parent.apiVersion.split('/');
  return withLabels(child, {
    'app.kubernetes.io/managed-by': 'kro',
    'kro.run/owned': 'true',
    'kro.run/node-id': child.kind.toLowerCase(),
    'kro.run/instance-id': String(uid),
    'kro.run/instance-group': group,
    'kro.run/instance-version': version,
    'kro.run/instance-kind': parent.kind,
    'kro.run/instance-name': name,
    ...(namespace && { 'kro.run/instance-namespace': namespace }),
  });
}

export function webService(id: string): KubeObject[] {
  const image = 'registry.example.org/search/suggest:v3.2.0';
  const labels = { app: id.split('/')[1] };
  const root = object(`${PLATFORM}/v1alpha1`, 'WebService', id, {
    metadata: {
      labels: { 'kro.run/owned': 'true', [GRAPH_LABEL]: 'web-service' },
    },
    spec: { image, replicas: 2, port: 8080 },
    status: { state: 'ACTIVE' },
    conditions: allTrue({
      InstanceManaged: 'Managed',
      GraphResolved: 'Resolved',
      ResourcesReady: 'AllResourcesReady',
      Ready: 'Ready',
    }),
  });
  const children = [
    object('apps/v1', 'Deployment', id, {
      spec: {
        replicas: 2,
        selector: { matchLabels: labels },
        template: {
          metadata: { labels },
          spec: { containers: [{ name: 'web', image }] },
        },
      },
      status: {
        observedGeneration: 1,
        replicas: 2,
        updatedReplicas: 2,
        readyReplicas: 2,
        availableReplicas: 2,
      },
      conditions: allTrue({
        Available: 'MinimumReplicasAvailable',
        Progressing: 'NewReplicaSetAvailable',
      }),
    }),
    object('v1', 'Service', id, {
      spec: { selector: labels, ports: [{ port: 80, targetPort: 8080 }] },
      status: { loadBalancer: {} },
    }),
  ];
  return [root, ...children.map(child => childOf(root, child))];
}
