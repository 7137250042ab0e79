// What Crossplane 2.3 writes on composites, claims, definitions and packages.
import {
  condition,
  conditionsOf,
  object,
  ownedBy,
  refTo,
  sha256,
  withLabels,
  type KubeCondition,
  type KubeObject,
} from './objects';

type Style = 'v2' | 'legacy' | 'claim';

const resourceName = ({ kind }: KubeObject) => kind.toLowerCase();

const isReady = (item: KubeObject) =>
  conditionsOf(item).some(
    ({ type, status }) => type === 'Ready' && status === 'True',
  );

/** A claim waits for its composite. A composite names what it waits for, and is also Responsive. */
function conditionsOfParent(
  parent: KubeObject,
  children: KubeObject[],
  style: Style,
): KubeCondition[] {
  const unready = children.filter(child => !isReady(child)).map(resourceName);
  const waiting =
    style === 'claim'
      ? {
          reason: 'Waiting',
          message: 'Claim is waiting for composite resource to become Ready',
        }
      : unready.length > 0 && {
          message: `Unready resources: ${unready.join(', ')}`,
        };
  const own = conditionsOf(parent).map(item =>
    item.reason === 'Creating' && !item.message
      ? { ...item, ...waiting }
      : item,
  );
  const synced = own.find(({ type }) => type === 'Synced');
  if (
    !synced ||
    style === 'claim' ||
    own.some(({ type }) => type === 'Responsive')
  )
    return own;
  const { message, ...times } = synced;
  return [
    ...own,
    {
      ...times,
      type: 'Responsive',
      status: 'True',
      reason: 'WatchCircuitClosed',
    },
  ];
}

function composedBy(parent: KubeObject, child: KubeObject): KubeObject {
  const annotations = {
    'crossplane.io/composition-resource-name': resourceName(child),
    ...(child.metadata.annotations as object),
  };
  return ownedBy(
    { ...child, metadata: { ...child.metadata, annotations } },
    parent,
  );
}

/** Crossplane 2 keeps its own fields under `spec.crossplane`, except on claims and their composites. */
const withFields = (
  item: KubeObject,
  fields: object,
  style: Style,
): KubeObject => ({
  ...item,
  spec: {
    ...item.spec,
    ...(style === 'v2'
      ? { crossplane: { ...(item.spec?.crossplane as object), ...fields } }
      : fields),
  },
});

/** Links a parent and the first object of each tree, in one of Crossplane's three ways, and returns them all. */
export function compose(
  parent: KubeObject,
  trees: KubeObject[][],
  style: Style = 'v2',
): KubeObject[] {
  const { name, namespace = '' } = parent.metadata;
  const children = trees.map(([child]) => child);
  const resourceRefs = children.map(refTo);
  const conditions = conditionsOfParent(parent, children, style);
  const root = withFields(
    conditions.length > 0
      ? { ...parent, status: { ...parent.status, conditions } }
      : parent,
    style === 'claim' ? { resourceRef: resourceRefs[0] } : { resourceRefs },
    style,
  );
  if (style !== 'claim')
    return [
      root,
      ...trees.flatMap(([child, ...rest]) => [
        composedBy(parent, child),
        ...rest,
      ]),
    ].map(item => withLabels(item, { 'crossplane.io/composite': name }));
  const claimRef = { ...refTo(parent), namespace };
  const claimed = trees
    .flatMap(([child, ...rest]) => [
      withFields(child, { claimRef }, style),
      ...rest,
    ])
    .map(item =>
      withLabels(item, {
        'crossplane.io/claim-name': name,
        'crossplane.io/claim-namespace': namespace,
      }),
    );
  return [root, ...claimed];
}

const revisionName = (composition: string) =>
  `${composition}-${sha256(composition).slice(0, 7)}`;

/** An instance that follows the first revision of a Composition. */
export const selecting = (
  composition: string,
  instance: KubeObject,
  style: Style = 'v2',
): KubeObject =>
  withFields(
    instance,
    {
      compositionRef: { name: composition },
      compositionRevisionRef: { name: revisionName(composition) },
      ...(style !== 'claim' && { compositionUpdatePolicy: 'Automatic' }),
    },
    style,
  );

export function firstRevisionOf(composition: KubeObject): KubeObject {
  const { apiVersion, metadata, spec } = composition;
  const revision = object(
    apiVersion,
    'CompositionRevision',
    revisionName(metadata.name),
    {
      metadata: {
        labels: {
          'crossplane.io/composition-name': metadata.name,
          'crossplane.io/composition-hash': sha256(metadata.name).slice(0, 63),
        },
      },
      spec: { ...spec, revision: 1 },
      conditions: [
        condition('Synced', 'True', 'ReconcileSuccess'),
        condition('ValidPipeline', 'True', 'ValidPipeline'),
      ],
    },
  );
  return ownedBy(revision, composition);
}

const health = (type: string, message?: string) =>
  message
    ? condition(type, 'False', 'UnhealthyPackageRevision', { message })
    : condition(type, 'True', 'HealthyPackageRevision');

/** A package and its active revision. `requested` differs from `image` after a failed pull. */
export function runningPackage(
  kind: string,
  name: string,
  image: string,
  { requested = image, healthy = true } = {},
): KubeObject[] {
  const currentRevision = `${name}-${sha256(image).slice(0, 12)}`;
  const hasRuntime = kind !== 'Configuration';
  const [part, why] = hasRuntime
    ? [
        'runtime',
        `post establish runtime hook failed for package: ${kind.toLowerCase()} package deployment is unavailable`,
      ]
    : ['revision', 'cannot establish control of object'];
  const fault = healthy ? undefined : why;
  const message = 'cannot unpack package';
  const owner = object('pkg.crossplane.io/v1', kind, name, {
    spec: { package: requested },
    status: {
      currentIdentifier: image,
      currentRevision,
      resolvedPackage: image,
    },
    conditions:
      requested === image
        ? [
            condition('Installed', 'True', 'ActivePackageRevision'),
            health(
              'Healthy',
              fault &&
                `Package ${part} health is "False" with message: ${fault}`,
            ),
          ]
        : [
            condition('Installed', 'False', 'UnpackingPackage', { message }),
            health('Healthy', message),
          ],
  });
  const revision = object(
    'pkg.crossplane.io/v1',
    `${kind}Revision`,
    currentRevision,
    {
      metadata: { labels: { 'pkg.crossplane.io/package': name } },
      spec: { image, desiredState: 'Active', revision: 1 },
      status: { resolvedImage: image },
      conditions: hasRuntime
        ? [health('RevisionHealthy'), health('RuntimeHealthy', fault)]
        : [health('RevisionHealthy', fault)],
    },
  );
  return [owner, ownedBy(revision, owner)];
}

/** An XRD, a CRD or a Composition from Git, as a cluster returns it. */
export function installed({
  apiVersion,
  kind,
  metadata,
  spec,
}: KubeObject): KubeObject {
  const reasons =
    kind === 'CustomResourceDefinition'
      ? { NamesAccepted: 'NoConflicts', Established: 'InitialNamesAccepted' }
      : {
          Established: 'WatchingCompositeResource',
          ...(!!spec?.claimNames && {
            Offered: 'WatchingCompositeResourceClaim',
          }),
        };
  return object(apiVersion, kind, metadata.name, {
    spec,
    conditions:
      kind === 'Composition'
        ? undefined
        : Object.entries(reasons).map(([type, reason]) =>
            condition(type, 'True', reason),
          ),
  });
}
