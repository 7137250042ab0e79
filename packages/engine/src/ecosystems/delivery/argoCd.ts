// Follows Argo CD's Application type, and its ways of tracking resources.
import {
  asMapping,
  asMappings,
  asString,
  at,
  type Mapping,
} from '../../util/json/values';
import type { Deliverer, Mark } from '../../model/deliverers';
import type { Resource } from '../../model/observation';
import { bareUrl, isFixedRevision } from './origins';
import type { DeliveryTool, Keep } from './types';

const APPLICATION = { group: 'argoproj.io', kind: 'Application' };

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

const revisionOf = (value: unknown) =>
  asString(at(value, 'revision')) ??
  asString([at(value, 'revisions') ?? []].flat().join(', '));

function stateOf(
  { metadata, spec, status, operation: requestedOperation }: Mapping,
  keep: Keep,
): Pick<Deliverer, 'state' | 'message' | 'since'> {
  if (
    at(metadata, 'annotations', 'argocd.argoproj.io/skip-reconcile') === 'true'
  )
    return { state: 'suspended' };
  const operation = asMapping(at(status, 'operationState'));
  const lastOperation = {
    message: keep.text(operation.message),
    since: keep.time(operation.finishedAt ?? operation.startedAt),
  };
  if (operation.phase === 'Running' || operation.phase === 'Terminating')
    return {
      state: operation.retryCount ? 'failing' : 'under-way',
      ...lastOperation,
    };
  // An Application's conditions have no `status` field: a listed condition is true.
  const error = asMappings(at(status, 'conditions')).find(({ type }) =>
    String(type).endsWith('Error'),
  );
  if (error)
    return {
      state: 'failing',
      message: keep.text(error.message),
      since: keep.time(error.lastTransitionTime),
    };
  const sync = asMapping(at(status, 'sync'));
  if (sync.status === 'Synced') return { state: 'applied' };
  if (requestedOperation) return { state: 'under-way' };
  if (operation.phase === 'Failed' || operation.phase === 'Error')
    return { state: 'failing', ...lastOperation };
  if (sync.status !== 'OutOfSync') return { state: 'under-way' };
  const automated = at(spec, 'syncPolicy', 'automated');
  const synced = revisionOf(operation.syncResult);
  // Without `selfHeal`, Argo CD syncs each revision only once.
  const willSync =
    automated &&
    at(automated, 'enabled') !== false &&
    (at(automated, 'selfHeal') || !synced || synced !== revisionOf(sync));
  return { state: willSync ? 'under-way' : 'waiting-for-sync' };
}

function read(object: Mapping, _: Resource, keep: Keep): Deliverer {
  const [spec, status] = [asMapping(object.spec), asMapping(object.status)];
  const sources = asMappings(spec.sources ?? [spec.source]);
  const targets = sources.map(source => asString(source.targetRevision) ?? '');
  const resources = asMappings(status.resources);
  const keysOf = (listed: Mapping[]) =>
    keep.keys(
      listed.map(({ group = '', kind, name }) => ({
        group: String(group),
        kind: String(kind),
        name: String(name),
      })),
    );
  const { server, name } = asMapping(spec.destination);
  const isInCluster = server
    ? /^https:\/\/kubernetes\.default\.svc\b/.test(String(server))
    : !name || name === 'in-cluster';
  return {
    ...stateOf(object, keep),
    revision: keep.text(
      revisionOf(
        at(status, 'sync', 'status') === 'Synced'
          ? status.sync
          : asMappings(status.history).at(-1),
      ),
    ),
    // Pinned only if every source is pinned: a change could still arrive through a source that tracks a branch.
    fixedAt: targets.every(isFixedRevision)
      ? keep.text(targets.join(', '))
      : undefined,
    origins: sources.map(({ repoURL, path }) => ({
      url: keep.text(bareUrl(asString(repoURL) ?? '')),
      path: keep.text(path),
    })),
    hasValues: sources.some(({ helm }) => helm) || undefined,
    isRemote: isInCluster ? undefined : true,
    inventory: resources.length > 0 ? keysOf(resources) : undefined,
    inSync: keysOf(resources.filter(listed => listed.status === 'Synced')),
  };
}

export const argoCd: DeliveryTool = {
  name: 'Argo CD',
  kinds: [APPLICATION],
  marksOn,
  read,
  command: (state, { namespace, name }) =>
    state === 'waiting-for-sync'
      ? `argocd app sync ${namespace ? `${namespace}/` : ''}${name}`
      : undefined,
};
