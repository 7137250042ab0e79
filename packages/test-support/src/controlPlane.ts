// The CRDs that Crossplane and its providers would have made. None of their controllers runs in a test.
import type { KubeObject } from './objects';

interface CrdOptions {
  plural?: string;
  namespaced?: boolean;
  versions?: string[];
  schema?: object;
}

export function crd(
  apiVersion: string,
  kind: string,
  options: CrdOptions = {},
): KubeObject {
  const [group, version] = apiVersion.split('/');
  const {
    plural = `${kind.toLowerCase()}s`,
    namespaced = false,
    versions = [version],
  } = options;
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: { kind, plural },
      scope: namespaced ? 'Namespaced' : 'Cluster',
      versions: versions.map(name => ({
        name,
        served: true,
        storage: name === version,
        subresources: { status: {} },
        schema: {
          openAPIV3Schema: options.schema ?? {
            type: 'object',
            'x-kubernetes-preserve-unknown-fields': true,
          },
        },
      })),
    },
  };
}

/** As on Crossplane 2, XRDs are served at both versions. Their scope is kept as it is written. */
export const CROSSPLANE_CRDS: KubeObject[] = [
  crd('apiextensions.crossplane.io/v1', 'CompositeResourceDefinition', {
    versions: ['v1', 'v2'],
  }),
  crd('apiextensions.crossplane.io/v1', 'Composition'),
  crd('apiextensions.crossplane.io/v1', 'CompositionRevision'),
  ...['Function', 'Provider', 'Configuration'].flatMap(kind => [
    crd('pkg.crossplane.io/v1', kind),
    crd('pkg.crossplane.io/v1', `${kind}Revision`),
  ]),
];

type Names = { kind: string; plural: string };

function derivedCrds({ kind, spec }: KubeObject): KubeObject[] {
  if (kind !== 'CompositeResourceDefinition') return [];
  const { group, names, claimNames, scope, versions } = spec as {
    group: string;
    names: Names;
    claimNames?: Names;
    scope?: string;
    versions: { name: string }[];
  };
  const apiVersion = `${group}/${versions[0].name}`;
  return [
    crd(apiVersion, names.kind, {
      plural: names.plural,
      namespaced: scope === 'Namespaced',
    }),
    ...(claimNames
      ? [
          crd(apiVersion, claimNames.kind, {
            plural: claimNames.plural,
            namespaced: true,
          }),
        ]
      : []),
  ];
}

interface XrdSpec {
  group: string;
  names: Names;
  claimNames?: Names;
  versions: {
    name: string;
    referenceable?: boolean;
    schema: { openAPIV3Schema: { properties?: { spec?: object } } };
  }[];
}

/** A namespaced CRD for an XRD's requests, with the author's schema in force. The fields that Crossplane adds are left out. */
export function strictCrd(xrd: KubeObject): KubeObject {
  const {
    group,
    names,
    claimNames = names,
    versions,
  } = xrd.spec as unknown as XrdSpec;
  const { kind, plural } = xrd.apiVersion.endsWith('/v1') ? claimNames : names;
  const { name, schema } =
    versions.find(version => version.referenceable) ?? versions[0];
  const written = schema.openAPIV3Schema;
  const properties = {
    metadata: {
      type: 'object',
      properties: { name: { type: 'string', maxLength: 63 } },
    },
    spec: {
      ...written.properties?.spec,
      type: 'object',
      additionalProperties: undefined,
    },
  };
  return crd(`${group}/${name}`, kind, {
    plural,
    namespaced: true,
    schema: { ...written, type: 'object', required: ['spec'], properties },
  });
}

/** The objects, after every CRD that a bare API server needs to hold them. */
export function withCrds(objects: KubeObject[]): KubeObject[] {
  const isCrd = ({ kind }: KubeObject) => kind === 'CustomResourceDefinition';
  const known = [
    ...CROSSPLANE_CRDS,
    ...objects.filter(isCrd),
    ...objects.flatMap(derivedCrds),
  ];
  const defined = new Set(
    known.map(({ spec }) => `${spec?.group}/${(spec?.names as Names).kind}`),
  );
  const implied = objects.flatMap(({ apiVersion, kind, metadata }) => {
    const [group] = apiVersion.split('/');
    if (
      !group.includes('.') ||
      group.endsWith('.k8s.io') ||
      defined.has(`${group}/${kind}`)
    )
      return [];
    defined.add(`${group}/${kind}`);
    return [
      crd(apiVersion, kind, { namespaced: metadata.namespace !== undefined }),
    ];
  });
  // Crossplane 2 fills in the scope of a v1 XRD, and returns it under either version.
  const scoped = (item: KubeObject) =>
    item.kind === 'CompositeResourceDefinition'
      ? { ...item, spec: { scope: 'LegacyCluster', ...item.spec } }
      : item;
  return [
    ...known,
    ...implied,
    ...objects.filter(item => !isCrd(item)).map(scoped),
  ];
}
