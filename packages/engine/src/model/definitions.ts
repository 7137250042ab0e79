import { z } from 'zod';
import { fingerprint } from '../json/fingerprint';
import type { Redactor } from '../redaction/redact';
import {
  asMapping,
  asMappings,
  asString,
  at,
  isMapping,
  mapStrings,
  unique,
  uniqueBy,
  type Mapping,
} from '../json/values';
import { isTemplated } from './images';
import {
  groupKindSchema,
  groupOf,
  kindKey,
  NAME,
  type GroupKind,
} from './kinds';

export const apiDefinitionSchema = z.object({
  id: z.string(),
  type: z.enum(['xrd', 'crd']),
  group: z.string(),
  /** Of what users request: the claim, where there is one. */
  kind: z.string(),
  plural: z.string(),
  /** The composite behind a claim. */
  compositeKind: z.string().optional(),
  compositePlural: z.string().optional(),
  namespaced: z.boolean(),
  /** The version that is stored. */
  version: z.string(),
  offersStatus: z.boolean(),
  description: z.string().optional(),
  schema: z.record(z.string(), z.unknown()),
  /** The schemas of the other served versions. */
  otherSchemas: z.record(z.string(), z.record(z.string(), z.unknown())),
  /** An XRD whose instances keep Crossplane's fields at the top of `spec`, as in Crossplane 1. */
  isLegacy: z.boolean(),
  /** A hash of each served version's schema. */
  servedSchemas: z.record(z.string(), z.string()),
});

/** An XRD of either Crossplane generation, or a CRD, in one shape. @public */
export type ApiDefinition = z.infer<typeof apiDefinitionSchema>;

export const compositionSchema = z.object({
  name: z.string(),
  composite: groupKindSchema,
  functions: z.array(z.string()),
  /** The kinds that it visibly composes. A function may compose others. */
  composes: z.array(groupKindSchema),
});
export type Composition = z.infer<typeof compositionSchema>;

function scopeOf(manifest: Mapping): unknown {
  const isV1 = String(manifest.apiVersion).endsWith('/v1');
  return (
    at(manifest, 'spec', 'scope') ?? (isV1 ? 'LegacyCluster' : 'Namespaced')
  );
}

/** Names go into paths, URLs and templates, so one that Kubernetes would refuse is refused here. */
function asName(value: unknown): string | undefined {
  const name = asString(value);
  return name && (NAME.test(name) || isTemplated(name)) ? name : undefined;
}

const EMPTY_VALUES = new Set(['false', '""', '[]', '{}', 'null']);
const SCHEMA_MAPS = ['properties', 'patternProperties'];
const SCHEMA_LISTS = ['allOf', 'anyOf', 'oneOf', 'x-kubernetes-validations'];
const SCHEMA_VALUES = ['items', 'additionalProperties', 'not'];

/** Leaves out prose, and the empty values that an API server drops when it stores a schema. */
function substanceOf(schema: unknown): unknown {
  if (!isMapping(schema)) return schema;
  const entries = Object.entries(schema).flatMap(
    ([key, value]): [string, unknown][] => {
      if (['description', 'title', 'example', 'externalDocs'].includes(key))
        return [];
      if (key === 'default' && value !== null) return [[key, value]];
      if (EMPTY_VALUES.has(JSON.stringify(value))) return [];
      if (SCHEMA_VALUES.includes(key)) return [[key, substanceOf(value)]];
      if (SCHEMA_LISTS.includes(key))
        return [[key, asMappings(value).map(substanceOf)]];
      if (!SCHEMA_MAPS.includes(key)) return [[key, value]];
      const fields = Object.entries(asMapping(value));
      return [
        [
          key,
          Object.fromEntries(
            fields.map(([name, field]) => [name, substanceOf(field)]),
          ),
        ],
      ];
    },
  );
  return Object.fromEntries(entries);
}

/** Reads an XRD or a CRD, or names the field that it lacks. */
export function readDefinition(
  manifest: Mapping,
): ApiDefinition | { lacks: string } {
  const isXrd = manifest.kind === 'CompositeResourceDefinition';
  const spec = asMapping(manifest.spec);
  const isLegacy = isXrd && scopeOf(manifest) === 'LegacyCluster';
  const hasClaim = isLegacy && isMapping(spec.claimNames);
  const names = hasClaim ? 'claimNames' : 'names';
  const group = asName(spec.group);
  const kind = asName(at(spec, names, 'kind'));
  const plural = asName(at(spec, names, 'plural'));
  const versions = asMappings(spec.versions).filter(version =>
    asString(version.name),
  );
  if (!group) return { lacks: 'spec.group' };
  if (!kind) return { lacks: `spec.${names}.kind` };
  if (!plural) return { lacks: `spec.${names}.plural` };
  if (versions.length === 0) return { lacks: 'spec.versions' };

  const schemaOf = (version: Mapping) =>
    asMapping(at(version, 'schema', 'openAPIV3Schema'));
  const served = versions.filter(version => version.served !== false);
  const main =
    served.find(v => v.referenceable || v.storage) ?? served[0] ?? versions[0];
  const schema = schemaOf(main);
  return {
    id: `${plural}.${group}`,
    type: isXrd ? 'xrd' : 'crd',
    group,
    kind,
    plural,
    compositeKind: hasClaim ? asString(at(spec, 'names', 'kind')) : undefined,
    compositePlural: hasClaim
      ? asString(at(spec, 'names', 'plural'))
      : undefined,
    namespaced: hasClaim || scopeOf(manifest) === 'Namespaced',
    version: String(main.name),
    offersStatus:
      isXrd ||
      isMapping(at(main, 'subresources', 'status')) ||
      isMapping(at(schema, 'properties', 'status')),
    description:
      asString(schema.description) ??
      asString(at(schema, 'properties', 'spec', 'description')),
    schema,
    otherSchemas: Object.fromEntries(
      served
        .filter(version => version !== main)
        .map(version => [String(version.name), schemaOf(version)]),
    ),
    isLegacy,
    servedSchemas: Object.fromEntries(
      served.map(version => [
        String(version.name),
        fingerprint(substanceOf(schemaOf(version))),
      ]),
    ),
  };
}

/** Redacts all but a schema's patterns and rules. One that describes a URL can look like a URL with a password. */
export function redactSchemas<T>(value: T, redact: Redactor): T {
  return mapStrings(value, (text, key) =>
    key === 'pattern' || key === 'rule' ? text : redact(text),
  );
}

const TEMPLATED_OBJECT =
  /^apiVersion: ["']?([\w./-]+)["']?\nkind: ["']?(\w+)/gm;

function composedKinds(spec: Mapping): GroupKind[] {
  const inputs = asMappings(spec.pipeline).map(step => asMapping(step.input));
  const bases = [spec, ...inputs]
    .flatMap(holder => asMappings(holder.resources))
    .map(r => asMapping(r.base));
  const templated = inputs
    .flatMap(input => [
      ...(asString(at(input, 'inline', 'template')) ?? '').matchAll(
        TEMPLATED_OBJECT,
      ),
    ])
    .map(([, apiVersion, kind]): Mapping => ({ apiVersion, kind }));
  const kinds = [...bases, ...templated]
    .filter(({ apiVersion, kind }) => asString(apiVersion) && asString(kind))
    .map(({ apiVersion, kind }) => ({
      group: groupOf(apiVersion),
      kind: String(kind),
    }))
    .filter(({ group }) => !group.endsWith('.fn.crossplane.io'));
  return uniqueBy(kinds, kindKey);
}

export function readComposition(
  manifest: Mapping,
): Composition | { lacks: string } {
  const spec = asMapping(manifest.spec);
  const kind = asString(at(spec, 'compositeTypeRef', 'kind'));
  if (!kind) return { lacks: 'spec.compositeTypeRef' };
  return {
    name: asString(at(manifest, 'metadata', 'name')) ?? '',
    composite: {
      group: groupOf(at(spec, 'compositeTypeRef', 'apiVersion')),
      kind,
    },
    functions: unique(
      asMappings(spec.pipeline).flatMap(
        step => asString(at(step, 'functionRef', 'name')) ?? [],
      ),
    ),
    composes: composedKinds(spec),
  };
}

/** The kind that an API's Compositions name. */
export function compositeOf(
  api: GroupKind & { compositeKind?: string },
): GroupKind {
  return { group: api.group, kind: api.compositeKind ?? api.kind };
}
