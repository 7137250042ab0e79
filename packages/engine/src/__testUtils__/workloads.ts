// Deployments and Pods, as kube-controller-manager and the kubelet write them.
import {
  condition,
  minutesAgo,
  object,
  refTo,
  type KubeObject,
} from 'api-readiness-test-support';
import { KIOSK, ownedBy } from './kiosk';

const HASH = '7d8994ff5b';

interface DeploymentOptions {
  labels?: Record<string, string>;
  account?: string;
  replicas?: number;
  /** For how many minutes it has had no ready replica. */
  downFor?: number;
  /** The age of the newest entry in `managedFields`, which kubectl leaves out by default. */
  writtenAgo?: number;
}

export function deployment(
  id: string,
  { labels, account, replicas = 1, downFor, writtenAgo }: DeploymentOptions,
): KubeObject {
  const selected = { run: id.split('/')[1] };
  const isDown = downFor !== undefined;
  return object('apps/v1', 'Deployment', id, {
    metadata: {
      labels,
      ...(writtenAgo !== undefined && {
        managedFields: [600, writtenAgo].map(age => ({
          time: minutesAgo(age),
        })),
      }),
    },
    spec: {
      replicas,
      selector: { matchLabels: selected },
      template: {
        metadata: { labels: selected },
        spec: {
          serviceAccountName: account,
          containers: [{ name: 'app', image: 'example.org/app:1' }],
        },
      },
    },
    status: { replicas, readyReplicas: isDown ? 0 : replicas },
    // A Deployment that is scaled to zero stays Available.
    conditions: [
      isDown
        ? condition('Available', 'False', 'MinimumReplicasUnavailable', {
            message: 'Deployment does not have minimum availability.',
            age: downFor,
          })
        : condition('Available', 'True', 'MinimumReplicasAvailable'),
    ],
  });
}

/** A Pod of a Deployment. Its spec holds a value that must never be kept. */
export function podOf(
  { metadata: { namespace, name } }: KubeObject,
  status: Record<string, unknown>,
  { age = 10, suffix = 'bkp9d' } = {},
): KubeObject {
  const env = [{ name: 'GREETING', value: 'only-in-the-spec' }];
  return ownedBy(
    object('v1', 'Pod', `${namespace}/${name}-${HASH}-${suffix}`, {
      age,
      metadata: { labels: { run: name, 'pod-template-hash': HASH } },
      spec: { containers: [{ name: 'app', image: 'example.org/app:1', env }] },
      status: {
        conditions: [
          condition('Ready', 'False', 'ContainersNotReady', { age }),
        ],
        ...status,
      },
    }),
    object('apps/v1', 'ReplicaSet', `${namespace}/${name}-${HASH}`),
  );
}

export const container = (fields: object) => ({
  containerStatuses: [
    {
      name: 'app',
      image: 'example.org/app:1',
      imageID: '',
      ready: false,
      restartCount: 0,
      ...fields,
    },
  ],
});

export const waiting = (reason: string, message?: string) =>
  container({ state: { waiting: { reason, message } } });

/** A Kiosk, and the Deployment that it composes. */
export function kioskWithDeployment(
  name: string,
  downFor?: number,
): [KubeObject, KubeObject] {
  const labels = { 'crossplane.io/composite': name };
  const workload = deployment(`team/${name}`, { labels, downFor });
  const age = downFor;
  return [
    object(KIOSK, 'Kiosk', `team/${name}`, {
      age,
      spec: { crossplane: { resourceRefs: [refTo(workload)] } },
      conditions: [
        condition('Synced', 'True', 'ReconcileSuccess', { age }),
        downFor === undefined
          ? condition('Ready', 'True', 'Available')
          : condition('Ready', 'False', 'Creating', { age }),
      ],
    }),
    workload,
  ];
}
