// Follows Argo CD's Application type, and its ways of tracking resources.
import {
  asMapping,
  asMappings,
  asString,
  at,
  type Mapping,
} from '../../util/json/values';
import type { Deliverer, Link, Mark } from '../../model/deliverers';
import { objectKey } from '../../model/EstateView';
import type { Resource } from '../../model/observation';
import { revisionOf, stateOf, turnsOf } from './argoCdState';
import { bareUrl, destinationKey, isFixedRevision } from './origins';
import type { DeliveryTool, Keep } from './types';

export const APPLICATION = { group: 'argoproj.io', kind: 'Application' };
const APPLICATION_SET = { ...APPLICATION, kind: 'ApplicationSet' };

/** An Application outside Argo CD's own namespace is written `namespace_name`. */
function markOf(instance: unknown, isAmbiguous?: true): Mark[] {
  const [name, namespace] = (asString(instance) ?? '').split('_').reverse();
  return name ? [{ ...APPLICATION, namespace, name, isAmbiguous }] : [];
}

function marksOn({ labels, annotations }: Mapping, object: Resource): Mark[] {
  const id = asString(at(annotations, 'argocd.argoproj.io/tracking-id'));
  if (id) {
    // The format is `application:group/kind:namespace/name`. An id that names another object was copied, and is ignored.
    const [instance, type, ...place] = id.split(':');
    return type === `${object.group}/${object.kind}` &&
      place.join(':').endsWith(`/${object.name}`)
      ? markOf(instance)
      : [];
  }
  return [
    ...markOf(at(labels, 'argocd.argoproj.io/instance')),
    // Only Helm sets this annotation, so the instance label is Helm's. Argo CD renders charts without installing them.
    ...(at(annotations, 'meta.helm.sh/release-name')
      ? []
      : markOf(at(labels, 'app.kubernetes.io/instance'), true)),
  ];
}

const linkOf = ({ group = '', kind, namespace, name }: Mapping): Link => ({
  group: String(group),
  kind: String(kind),
  namespace: asString(namespace),
  name: String(name),
});

/** @param type - How Argo CD renders the source, which it detects from the folder's files. */
function originOf(
  { repoURL, path, directory }: Mapping,
  type: unknown,
  keep: Keep,
) {
  const { recurse, include, exclude } = asMapping(directory);
  const url = bareUrl(asString(repoURL) ?? '');
  return {
    url: keep.text(url),
    path: keep.text(path),
    isArtifact: (url.startsWith('oci://') && path !== undefined) || undefined,
    filter:
      type === 'Directory' || (directory && !type)
        ? {
            isFlat: recurse !== true,
            include: keep.text(include),
            exclude: keep.text(exclude),
          }
        : undefined,
  };
}

function destinationOf({ server, name }: Mapping): string | undefined {
  const isInCluster = server
    ? /^https:\/\/kubernetes\.default\.svc\b/.test(String(server))
    : !name || name === 'in-cluster';
  return isInCluster ? undefined : destinationKey(String(server || name));
}

function unprunedOf(status: Mapping): Deliverer['unpruned'] {
  // Argo CD gives this message for a resource with the sync option Prune=false.
  const skipped = new Set(
    asMappings(at(status, 'operationState', 'syncResult', 'resources'))
      .filter(({ message }) => message === 'ignored (no prune)')
      .map(listed => objectKey(linkOf(listed))),
  );
  const unpruned = asMappings(status.resources)
    .filter(listed => listed.requiresPruning && !listed.hook)
    .map(linkOf)
    .map(link => ({
      ...link,
      isProtected: skipped.has(objectKey(link)) || undefined,
    }));
  return unpruned.length > 0 ? unpruned : undefined;
}

/** A hydrated commit is given as the commit that it was made from. */
function appliedRevision(status: Mapping, isApplied: boolean) {
  const revision = revisionOf(
    isApplied ? status.sync : asMappings(status.history).at(-1),
  );
  const { hydratedSHA, drySHA } = asMapping(
    at(status, 'sourceHydrator', 'lastSuccessfulOperation'),
  );
  return hydratedSHA === revision ? drySHA : revision;
}

function read(object: Mapping, resource: Resource, keep: Keep): Deliverer {
  if (resource.kind === APPLICATION_SET.kind)
    return { state: 'applied', turns: turnsOf(object, keep) };
  const [spec, status] = [asMapping(object.spec), asMapping(object.status)];
  const drySource = at(spec, 'sourceHydrator', 'drySource');
  const sources = asMappings(
    drySource ? [drySource] : (spec.sources ?? [spec.source]),
  );
  // With a hydrator, the reported type is that of its output.
  const types = drySource
    ? []
    : [status.sourceTypes ?? status.sourceType].flat();
  const targets = sources.map(source => asString(source.targetRevision) ?? '');
  const resources = asMappings(status.resources);
  const keysOf = (listed: Mapping[]) =>
    keep.keys(listed.map(one => ({ ...linkOf(one), namespace: undefined })));
  const destination = keep.text(destinationOf(asMapping(spec.destination)));
  const generator = asMappings(at(object, 'metadata', 'ownerReferences')).find(
    ({ kind }) => kind === APPLICATION_SET.kind,
  );
  const state = stateOf(object, keep);
  return {
    ...state,
    revision: keep.text(appliedRevision(status, state.state === 'applied')),
    // Pinned only if every source is pinned: a change could still arrive through a source that tracks a branch.
    fixedAt: targets.every(isFixedRevision)
      ? keep.text(targets.join(', '))
      : undefined,
    origins: sources.map((source, index) =>
      originOf(source, types[index], keep),
    ),
    hasValues: sources.some(({ helm }) => helm) || undefined,
    isRemote: destination ? true : undefined,
    destination,
    keepsRemoved: !at(spec, 'syncPolicy', 'automated', 'prune') || undefined,
    unpruned: unprunedOf(status),
    generator: generator && {
      ...APPLICATION_SET,
      namespace: resource.namespace,
      name: String(generator.name),
    },
    isRolledOut:
      at(status, 'operationState', 'operation', 'initiatedBy', 'username') ===
        'applicationset-controller' || undefined,
    inventory: resources.length > 0 ? keysOf(resources) : undefined,
    inSync: keysOf(resources.filter(listed => listed.status === 'Synced')),
  };
}

const pathOf = ({ namespace, name }: Link) =>
  `${namespace ? `${namespace}/` : ''}${name}`;

export const argoCd: DeliveryTool = {
  name: 'Argo CD',
  kinds: [APPLICATION, APPLICATION_SET],
  optionalKind: APPLICATION_SET,
  marksOn,
  read,
  command(state, object, subject) {
    if (state === 'waiting-for-sync')
      return `argocd app sync ${pathOf(object)}`;
    if (state === 'waiting-for-confirmation')
      return `argocd app confirm-deletion ${pathOf(object)}`;
    return state === 'waiting-for-prune' && subject
      ? `argocd app sync ${pathOf(object)} --prune --resource ${subject.group}:${subject.kind}:${pathOf(subject)}`
      : undefined;
  },
};
