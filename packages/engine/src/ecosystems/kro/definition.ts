import type { ApiDefinition } from '../../model/definitions';
import { groupKindOf, kindKey, NAME, type GroupKind } from '../../model/kinds';
import { fingerprint } from '../../util/json/fingerprint';
import {
  asMapping,
  asMappings,
  asString,
  at,
  isMapping,
  uniqueBy,
  type Mapping,
} from '../../util/json/values';
import { readAnnotated } from '../annotations';
import { asName, immutableFrom, readVersions } from '../definitionParts';
import type { Incomplete } from '../types';
import { pluralOf } from './plural';
import { ANY_OBJECT, readSimpleSchema } from './simpleSchema';
import { ALLOW_BREAKING_CHANGES } from './updates';

/** A resource with `externalRef` has no template: kro only reads it. */
function templateKinds(resources: Mapping[]): GroupKind[] {
  const kinds = resources
    .map(({ template }) => groupKindOf(asMapping(template)))
    .filter(({ group, kind }) => NAME.test(kind) && NAME.test(group || 'core'));
  return uniqueBy(kinds, kindKey);
}

function childKindsOf(
  manifest: Mapping,
): Pick<ApiDefinition, 'childKinds' | 'conditionalKinds'> {
  const resources = asMappings(at(manifest, 'spec', 'resources'));
  const childKinds = templateKinds(resources);
  const certain = templateKinds(
    resources.filter(({ includeWhen, forEach }) => !includeWhen && !forEach),
  ).map(kindKey);
  const conditionalKinds = childKinds.filter(
    kind => !certain.includes(kindKey(kind)),
  );
  return conditionalKinds.length > 0
    ? { childKinds, conditionalKinds }
    : { childKinds };
}

/** An external reference without a namespace looks in the instance's own. */
function requestRefsOf(manifest: Mapping): Pick<ApiDefinition, 'requestRefs'> {
  const requestRefs = asMappings(at(manifest, 'spec', 'resources')).flatMap(
    ({ id, externalRef }) => {
      if (!externalRef || typeof id !== 'string') return [];
      const { name, namespace = '${schema.metadata.namespace}' } = asMapping(
        at(externalRef, 'metadata'),
      );
      const target = `${name} ${namespace}`;
      return target.includes('schema.')
        ? { id, field: /\bschema\.(spec(?:\.\w+)+)/.exec(target)?.[1] }
        : [];
    },
  );
  return requestRefs.length > 0 ? { requestRefs } : {};
}

const leavesOf = (value: unknown, path: string): string[] =>
  isMapping(value)
    ? Object.entries(value).flatMap(([key, inner]) =>
        leavesOf(inner, `${path}.${key}`),
      )
    : [path];

const graphOf = ({ metadata, spec }: Mapping): ApiDefinition['graph'] => ({
  name: asString(at(metadata, 'name')) ?? '',
  digest: fingerprint(at(spec, 'resources')),
  statusFields: leavesOf(asMapping(at(spec, 'schema', 'status')), 'status'),
  allowsBreakingChanges:
    String(at(metadata, 'annotations', ALLOW_BREAKING_CHANGES)) === 'true',
});

/** Older kro releases take CEL rules for the whole `spec` in a separate `validation` list. */
function specRules({ validation }: Mapping): Mapping {
  const rules = asMappings(validation)
    .filter(({ expression }) => asString(expression))
    .map(({ expression, message }) => ({
      rule: expression,
      message: asString(message),
    }));
  return rules.length > 0 ? { 'x-kubernetes-validations': rules } : {};
}

/** Reads a ResourceGraphDefinition. */
export function readGraphDefinition(
  manifest: Mapping,
): ApiDefinition | Incomplete {
  const written = asMapping(at(manifest, 'spec', 'schema'));
  const kind = asName(written.kind);
  const group = asName(written.group || 'kro.run');
  const version = asName(written.apiVersion);
  const scope = written.scope || 'Namespaced';
  if (!kind) return { lacks: 'spec.schema.kind' };
  if (!group) return { lacks: 'spec.schema.group' };
  if (!version) return { lacks: 'spec.schema.apiVersion' };
  if (scope !== 'Namespaced' && scope !== 'Cluster')
    return { lacks: 'spec.schema.scope' };

  const read = readSimpleSchema(written.spec ?? {}, written.types ?? {});
  const openAPIV3Schema = {
    type: 'object',
    description: asString(
      at(manifest, 'metadata', 'annotations', 'kubernetes.io/description'),
    ),
    properties: {
      apiVersion: { type: 'string' },
      kind: { type: 'string' },
      metadata: { type: 'object' },
      spec:
        'schema' in read
          ? { ...read.schema, ...specRules(written) }
          : ANY_OBJECT,
      // kro infers the status types from the children's schemas, and requests never set status.
      status: ANY_OBJECT,
    },
  };
  const versions = readVersions([
    {
      name: version,
      schema: { openAPIV3Schema },
      additionalPrinterColumns: written.additionalPrinterColumns,
    },
  ]);
  if ('lacks' in versions) return versions;
  const plural = pluralOf(kind);
  const definition: ApiDefinition = {
    type: 'kro',
    id: `${plural}.${group}`,
    group,
    kind,
    plural,
    ...versions,
    ...readAnnotated(manifest),
    namespaced: scope === 'Namespaced',
    isLegacy: false,
    ...childKindsOf(manifest),
    ...requestRefsOf(manifest),
    immutable: immutableFrom({
      'spec.schema.kind': kind,
      'spec.schema.group': group,
      'spec.schema.apiVersion': version,
      'spec.schema.scope': scope,
    }),
    graph: graphOf(manifest),
  };
  return 'schema' in read
    ? definition
    : {
        lacks: `spec.schema.${read.path}`,
        reason: read.reason,
        partial: definition,
      };
}
