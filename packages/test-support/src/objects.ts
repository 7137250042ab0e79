// Kubernetes objects, shaped as their controllers write them.
import { createHash } from 'node:crypto';

export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: {
    name: string;
    namespace?: string;
    uid?: string;
    [field: string]: unknown;
  };
  spec?: Record<string, unknown>;
  status?: Record<string, unknown>;
  [field: string]: unknown;
}

export interface KubeCondition {
  type: string;
  status: string;
  reason: string;
  message?: string;
  lastTransitionTime: string;
  observedGeneration?: number;
}

/** The moment that every age here is counted back from. */
export const NOW = new Date('2026-09-28T12:00:00Z');
export const DAY = 24 * 60;

export const sha256 = (text: string) =>
  createHash('sha256').update(text).digest('hex');

export const digestOf = (text: string): string => `sha256:${sha256(text)}`;
export const minutesAgo = (minutes: number): string =>
  new Date(NOW.getTime() - minutes * 60_000).toISOString().replace('.000', '');

export function condition(
  type: string,
  status: string,
  reason: string,
  { message, age = DAY }: { message?: string; age?: number } = {},
): KubeCondition {
  return {
    type,
    status,
    reason,
    ...(message && { message }),
    lastTransitionTime: minutesAgo(age),
  };
}

export const ready = (age?: number): KubeCondition[] => [
  condition('Synced', 'True', 'ReconcileSuccess', { age }),
  condition('Ready', 'True', 'Available', { age }),
];
export const creating = (age?: number): KubeCondition[] => [
  condition('Synced', 'True', 'ReconcileSuccess', { age }),
  condition('Ready', 'False', 'Creating', { age }),
];

/** A managed resource has no Ready condition until its provider has observed it. */
const BEFORE_OBSERVING =
  /^(?:(?:connect|observe) failed|cannot resolve references):/;

export const erroring = (message: string, age?: number): KubeCondition[] => [
  condition('Synced', 'False', 'ReconcileError', { message, age }),
  ...(BEFORE_OBSERVING.test(message)
    ? []
    : [condition('Ready', 'False', 'Creating', { age })]),
];

export const conditionsOf = ({ status }: KubeObject): KubeCondition[] =>
  (status?.conditions as KubeCondition[] | undefined) ?? [];

/** Crossplane, kro and Flux note on each condition the generation that it is about. */
function withGeneration(
  apiVersion: string,
  conditions: KubeCondition[],
  observedGeneration: number,
): KubeCondition[] {
  const isNoted =
    /(?:crossplane\.io|kro\.run|fluxcd\.io)\//.test(apiVersion) ||
    conditions.some(
      ({ type }) => type === 'Synced' || type === 'InstanceManaged',
    );
  // A provider sets Available by itself, and notes none.
  const isManaged = /\.(?:crossplane|upbound)\.io\//.test(apiVersion);
  return conditions.map(item =>
    isNoted && !(isManaged && item.reason === 'Available')
      ? { observedGeneration, ...item }
      : item,
  );
}

export interface ObjectOptions {
  age?: number;
  conditions?: KubeCondition[];
  metadata?: Record<string, unknown>;
  spec?: Record<string, unknown>;
  status?: Record<string, unknown>;
}

/** `id` is `namespace/name`, or the name alone. */
export function object(
  apiVersion: string,
  kind: string,
  id: string,
  options: ObjectOptions = {},
): KubeObject {
  const { age = DAY, metadata, spec, status } = options;
  const generation = Number(metadata?.generation ?? 1);
  const isCurrent = (status?.observedGeneration ?? generation) === generation;
  const conditions =
    options.conditions && isCurrent
      ? withGeneration(apiVersion, options.conditions, generation)
      : options.conditions;
  const [name, namespace] = id.split('/').reverse();
  const uid = sha256(`${kind}/${id}`).replace(
    /^(.{8})(.{4})(.{4})(.{4})(.{12}).*/,
    '$1-$2-$3-$4-$5',
  );
  return {
    apiVersion,
    kind,
    metadata: {
      name,
      ...(namespace && { namespace }),
      uid,
      generation,
      creationTimestamp: minutesAgo(age),
      ...metadata,
    },
    ...(spec && { spec }),
    ...((status ?? conditions) && {
      status: { ...status, ...(conditions && { conditions }) },
    }),
  };
}

export const refTo = ({
  apiVersion,
  kind,
  metadata,
}: KubeObject): Record<string, string> => ({
  apiVersion,
  kind,
  name: metadata.name,
});

export const withLabels = (
  item: KubeObject,
  labels: Record<string, string>,
): KubeObject => ({
  ...item,
  metadata: {
    ...item.metadata,
    labels: { ...(item.metadata.labels as object), ...labels },
  },
});

export const ownedBy = (item: KubeObject, owner: KubeObject): KubeObject => ({
  ...item,
  metadata: {
    ...item.metadata,
    ownerReferences: [
      {
        ...refTo(owner),
        uid: owner.metadata.uid,
        controller: true,
        blockOwnerDeletion: true,
      },
    ],
  },
});

export function warningEvent(
  about: KubeObject,
  reason: string,
  message: string,
): KubeObject {
  const { name, namespace } = about.metadata;
  return {
    ...object(
      'v1',
      'Event',
      `${namespace ?? 'default'}/${name}.${sha256(message).slice(0, 16)}`,
    ),
    type: 'Warning',
    reason,
    message,
    involvedObject: { ...refTo(about), namespace },
    lastTimestamp: minutesAgo(3),
  };
}

/** What `kubectl get -o json` prints. */
export const listOf = (items: KubeObject[]): string =>
  JSON.stringify({
    apiVersion: 'v1',
    items,
    kind: 'List',
    metadata: { resourceVersion: '' },
  });
