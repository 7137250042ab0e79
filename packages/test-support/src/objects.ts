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
}

/** The moment that every age here is counted back from. */
export const NOW = new Date('2026-09-28T12:00:00Z');
export const DAY = 24 * 60;

const sha256 = (text: string) =>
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
export const erroring = (message: string, age?: number): KubeCondition[] => [
  condition('Synced', 'False', 'ReconcileError', { message, age }),
  condition('Ready', 'False', 'Creating', { age }),
];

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
  const { age = DAY, conditions, metadata, spec, status } = options;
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
      generation: 1,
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

/** Points a parent at the first object of each tree, in one of Crossplane's three ways, and returns them all. */
export function compose(
  parent: KubeObject,
  trees: KubeObject[][],
  style: 'v2' | 'legacy' | 'claim' = 'v2',
): KubeObject[] {
  const resourceRefs = trees.map(([child]) => refTo(child));
  const links = {
    v2: { crossplane: { resourceRefs } },
    legacy: { resourceRefs },
    claim: { resourceRef: resourceRefs[0] },
  }[style];
  return [{ ...parent, spec: { ...parent.spec, ...links } }, ...trees.flat()];
}

/** A package and its active revision. `requested` differs from `image` after a failed pull. */
export function runningPackage(
  kind: string,
  name: string,
  image: string,
  { requested = image, healthy = true } = {},
): KubeObject[] {
  const health = (type: string) =>
    condition(
      type,
      healthy ? 'True' : 'False',
      healthy ? 'HealthyPackageRevision' : 'UnhealthyPackageRevision',
    );
  const unpacked =
    requested === image
      ? condition('Installed', 'True', 'ActivePackageRevision')
      : condition('Installed', 'False', 'UnpackingPackage', {
          message: 'cannot unpack package',
        });
  return [
    object('pkg.crossplane.io/v1', kind, name, {
      spec: { package: requested },
      conditions: [unpacked, health('Healthy')],
    }),
    object(
      'pkg.crossplane.io/v1',
      `${kind}Revision`,
      `${name}-${sha256(image).slice(0, 12)}`,
      {
        metadata: { labels: { 'pkg.crossplane.io/package': name } },
        spec: { image, desiredState: 'Active' },
        conditions: [health('RevisionHealthy'), health('RuntimeHealthy')],
      },
    ),
  ];
}

/** An XRD, a CRD or a Composition from Git, as a cluster returns it. */
export function installed({
  apiVersion,
  kind,
  metadata,
  spec,
}: KubeObject): KubeObject {
  const conditions = [
    'Established',
    ...(spec?.claimNames ? ['Offered'] : []),
  ].map(type => condition(type, 'True', 'Watching'));
  return object(apiVersion, kind, metadata.name, {
    spec,
    conditions: kind === 'Composition' ? undefined : conditions,
  });
}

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
