// Follows the API types of Flux's kustomize, helm and source controllers.
import {
  asMapping,
  asMappings,
  asString,
  at,
  type Mapping,
} from '../../util/json/values';
import type { Deliverer, Link } from '../../model/deliverers';
import type { Resource } from '../../model/observation';
import { bareUrl, isFixedRevision } from './origins';
import type { DeliveryTool, Keep } from './types';

const SOURCES = 'source.toolkit.fluxcd.io';
const KUSTOMIZATION = {
  group: 'kustomize.toolkit.fluxcd.io',
  kind: 'Kustomization',
};
const HELM_RELEASE = { group: 'helm.toolkit.fluxcd.io', kind: 'HelmRelease' };

/** What the `flux` command calls each kind. */
const NOUNS: Record<string, string> = {
  Kustomization: 'kustomization',
  HelmRelease: 'helmrelease',
  GitRepository: 'source git',
  OCIRepository: 'source oci',
  Bucket: 'source bucket',
  HelmChart: 'source chart',
  HelmRepository: 'source helm',
};

function stateOf(
  spec: Mapping,
  { kind, conditions, generation, observedGeneration }: Resource,
): Pick<Deliverer, 'state' | 'message' | 'since'> {
  // Flux does not reconcile an OCI HelmRepository, so it has no status.
  if (kind === 'HelmRepository' && spec.type === 'oci')
    return { state: 'applied' };
  // A suspended object's conditions are stale, and Flux does not record when it was suspended.
  if (spec.suspend === true) return { state: 'suspended' };
  const ready = conditions.find(({ type }) => type === 'Ready');
  // Ready becomes Unknown during each retry, but Stalled and FetchFailed stay True.
  const fault =
    conditions.find(
      ({ type, status }) =>
        ['Stalled', 'FetchFailed'].includes(type) && status === 'True',
    ) ??
    (ready?.status === 'False' && ready.reason !== 'Progressing'
      ? ready
      : undefined);
  const { message, reason, changedAt: since } = fault ?? ready ?? {};
  const details = { message: message ?? reason, since };
  if (reason === 'DependencyNotReady')
    return { state: 'waiting-on-dependency', ...details };
  if (fault) return { state: 'failing', ...details };
  if (ready?.status !== 'True') return { state: 'under-way', ...details };
  return (observedGeneration ?? Infinity) < (generation ?? 0)
    ? { state: 'under-way' }
    : { state: 'applied', ...details };
}

const ifFixed = (value: unknown) =>
  isFixedRevision(asString(value) ?? '') ? value : undefined;

/** The revision that a source is pinned to, if any. The fields of `ref` are read in Flux's order of precedence. */
function fixedRevision(kind: string, spec: Mapping): unknown {
  const { commit, digest, name, semver, tag } = asMapping(spec.ref);
  if (commit ?? digest) return commit ?? digest;
  if (name ?? semver) return ifFixed(name ?? semver);
  // OCI tags are often moved, so only a version-like one is a pin. Any Git tag is a pin.
  if (tag) return kind === 'GitRepository' ? tag : ifFixed(tag);
  const chart = asMapping(at(spec, 'chart', 'spec') ?? spec);
  // Flux ignores `version` for a chart from a GitRepository or a Bucket.
  return at(chart, 'sourceRef', 'kind') === 'HelmRepository'
    ? ifFixed(chart.version)
    : undefined;
}

function sourceOf({ spec, status }: Mapping): unknown {
  const [namespace, name] = (asString(at(status, 'helmChart')) ?? '').split(
    '/',
  );
  return (
    at(spec, 'sourceRef') ??
    at(spec, 'chartRef') ??
    (name
      ? { kind: 'HelmChart', namespace, name }
      : at(spec, 'chart', 'spec', 'sourceRef'))
  );
}

/** An entry's id is `namespace_name_group_kind`. */
function inventoryOf(status: Mapping, keep: Keep): string[] | undefined {
  const objects = asMappings(at(status, 'inventory', 'entries')).map(entry => {
    const [, name = '', group = '', kind = ''] = String(entry.id).split('_');
    return { group, kind, name };
  });
  return objects.length > 0 ? keep.keys(objects) : undefined;
}

function read(object: Mapping, resource: Resource, keep: Keep): Deliverer {
  const [spec, status] = [asMapping(object.spec), asMapping(object.status)];
  const { kind } = resource;
  const link = (ref: unknown, group: string, ofKind: unknown): Link[] => {
    const name = keep.text(at(ref, 'name'));
    const namespace = keep.text(at(ref, 'namespace')) ?? resource.namespace;
    return name
      ? [{ group, kind: keep.text(ofKind) ?? '', namespace, name }]
      : [];
  };
  const source = sourceOf(object);
  const url = keep.text(bareUrl(asString(spec.url) ?? ''));
  const isKustomization = kind === KUSTOMIZATION.kind;
  const path = keep.text(
    isKustomization ? (spec.path ?? '.') : at(spec, 'chart', 'spec', 'chart'),
  );
  const isArtifact =
    (isKustomization && at(source, 'kind') !== 'GitRepository') || undefined;
  return {
    ...stateOf(spec, resource),
    revision: keep.text(
      at(status, 'artifact', 'revision') ??
        status.lastAppliedRevision ??
        asMappings(status.history).at(0)?.chartVersion,
    ),
    builtAt: keep.time(at(status, 'artifact', 'lastUpdateTime')),
    needsNewVersion:
      (kind === 'HelmChart' &&
        at(source, 'kind') !== 'HelmRepository' &&
        spec.reconcileStrategy !== 'Revision') ||
      undefined,
    fixedAt: keep.text(fixedRevision(kind, spec)),
    origins: url || path ? [{ url, path, isArtifact }] : undefined,
    source: link(source, SOURCES, at(source, 'kind')).at(0),
    mirrorsSource: isKustomization || undefined,
    dependsOn: asMappings(spec.dependsOn).flatMap(ref =>
      link(ref, resource.group, kind),
    ),
    hasValues: kind === HELM_RELEASE.kind || undefined,
    isRemote: spec.kubeConfig ? true : undefined,
    keepsRemoved: spec.prune === false || undefined,
    inventory: inventoryOf(status, keep),
  };
}

export const flux: DeliveryTool = {
  name: 'Flux',
  kinds: [
    KUSTOMIZATION,
    HELM_RELEASE,
    ...Object.keys(NOUNS)
      .filter(kind => NOUNS[kind].startsWith('source '))
      .map(kind => ({ group: SOURCES, kind })),
  ],
  marksOn: ({ labels }) =>
    [HELM_RELEASE, KUSTOMIZATION].flatMap(type => {
      const name = asString(at(labels, `${type.group}/name`));
      const namespace = asString(at(labels, `${type.group}/namespace`));
      return name ? [{ ...type, namespace, name }] : [];
    }),
  read,
  command: (state, { kind, namespace, name }) =>
    state === 'suspended'
      ? `flux resume ${NOUNS[kind]} ${name}${namespace ? ` -n ${namespace}` : ''}`
      : undefined,
};
