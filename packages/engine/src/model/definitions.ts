import {
  apiTypeSchema,
  type ApiType,
} from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import { mapStrings } from '../util/json/values';
import type { Redactor } from '../util/redaction/redact';
import { groupKindSchema, isSameKind, type GroupKind } from './kinds';

export const compositionSchema = z.object({
  name: z.string(),
  composite: groupKindSchema,
  functions: z.array(z.string()),
  /** The composed kinds that the manifest shows. A function may compose others. */
  composes: z.array(groupKindSchema),
  /** In Git, every kind that its code names. Only for describing and finding the API. */
  mentions: z.array(groupKindSchema).optional(),
  /** True if some of those are composed only for some requests. */
  isConditional: z.boolean().optional(),
  /** If `isConditional`, the kinds that every request gets all the same. */
  alwaysComposes: z.array(groupKindSchema).optional(),
  /** The composite's version that this Composition is for. */
  version: z.string().optional(),
  labels: z.record(z.string(), z.string()).optional(),
  /** On an estate, from its annotations. */
  description: z.string().optional(),
  /** In Git, a hash of its `spec`. */
  digest: z.string().optional(),
});
export type Composition = z.infer<typeof compositionSchema>;

export function alwaysComposes(
  composition: Composition,
  kind: GroupKind,
): boolean {
  const kinds = composition.isConditional
    ? composition.alwaysComposes
    : composition.composes;
  return kinds?.some(other => isSameKind(other, kind)) ?? false;
}

/** By version. */
export const schemasSchema = z.record(
  z.string(),
  z.record(z.string(), z.unknown()),
);

export const apiDefinitionSchema = z.object({
  id: z.string(),
  type: apiTypeSchema,
  group: z.string(),
  /** The kind that users request: the claim, if there is one. */
  kind: z.string(),
  plural: z.string(),
  /** The composite behind a claim. */
  compositeKind: z.string().optional(),
  compositePlural: z.string().optional(),
  namespaced: z.boolean(),
  /** The storage version. */
  version: z.string(),
  offersStatus: z.boolean(),
  description: z.string().optional(),
  /** What the definition's annotations say of it. */
  annotated: z
    .object({
      title: z.string().optional(),
      description: z.string().optional(),
    })
    .optional(),
  schema: z.record(z.string(), z.unknown()),
  /** The schemas of the other served versions. */
  otherSchemas: schemasSchema,
  /** An XRD whose instances keep Crossplane's fields at the top of `spec`, as in Crossplane 1. */
  isLegacy: z.boolean(),
  /** A hash of each served version's schema. */
  servedSchemas: z.record(z.string(), z.string()),
  /** The storage version's printer columns, except for dates. `path` is a JSONPath. */
  columns: z.array(z.object({ name: z.string(), path: z.string() })).optional(),
  /** The versions that are listed, and not served. */
  unservedVersions: z.array(z.string()).optional(),
  /** What cannot change once the definition is installed, by path. A field that is left out may be added later. */
  immutable: z.record(z.string(), z.string()).optional(),
  /** In Git, a hash of its `spec`. */
  digest: z.string().optional(),
  /** For a definition that holds its own templates. */
  graph: z
    .object({
      name: z.string(),
      /** A hash of the templates. */
      digest: z.string(),
      statusFields: z.array(z.string()),
      allowsBreakingChanges: z.boolean(),
    })
    .optional(),
  /** The served versions that are deprecated, each with its warning, which may be empty. */
  deprecated: z.record(z.string(), z.string()).optional(),
  /** The kinds of its instances' children, for a framework whose children name their parent. */
  childKinds: z.array(groupKindSchema).optional(),
  /** Those of `childKinds` that only some instances have. */
  conditionalKinds: z.array(groupKindSchema).optional(),
  /** The external references whose object is the requester's to supply, each with the field that names the object. */
  requestRefs: z
    .array(z.object({ id: z.string(), field: z.string().optional() }))
    .optional(),
  /** How a Composition is chosen: the version that it must be for, and the enforced and default Compositions. */
  selection: z
    .object({
      version: z.string(),
      enforced: z.string().optional(),
      default: z.string().optional(),
      /** A new request does not get the latest revision. */
      hasRevisionSelector: z.boolean().optional(),
    })
    .optional(),
  /** On an estate, the schemas of the CRD that was derived for `kind`. They can lag behind the definition. */
  crdSchemas: schemasSchema.optional(),
  /** On an estate, its Compositions. */
  compositions: z.array(compositionSchema).optional(),
  /** On an estate, the kinds that its Compositions show or that its instances were seen to compose. */
  composedKinds: z.array(groupKindSchema).optional(),
});

/** An API's definition, in one shape for every framework. @public */
export type ApiDefinition = z.infer<typeof apiDefinitionSchema>;

/** Redacts every string except a schema's patterns and rules, because a pattern for URLs can look like a URL with a password. */
export function redactSchemas<T>(value: T, redact: Redactor): T {
  return mapStrings(value, (text, key) =>
    key === 'pattern' || key === 'rule' ? text : redact(text),
  );
}

/** The kind that an API's Compositions name. */
export function compositeOf(
  api: GroupKind & { compositeKind?: string },
): GroupKind {
  return { group: api.group, kind: api.compositeKind ?? api.kind };
}

/** The name of the object that holds a definition. */
export function objectNameOf({
  graph,
  compositePlural,
  plural,
  group,
}: ApiDefinition): string {
  return graph?.name ?? `${compositePlural ?? plural}.${group}`;
}

export interface ImmutableDifference {
  path: string;
  from: string;
  to: string;
}

export function immutableDifferences(
  installed: ApiDefinition,
  next: ApiDefinition,
): ImmutableDifference[] {
  return Object.entries(installed.immutable ?? {}).flatMap(([path, from]) => {
    const to = next.immutable?.[path];
    return to !== undefined && to !== from ? { path, from, to } : [];
  });
}

/** Of several definitions of one kind, the one that the others were derived from. */
export function original<T>(
  candidates: T[],
  typeOf: (candidate: T) => ApiType,
): T | undefined {
  const rank = (candidate: T) =>
    apiTypeSchema.options.indexOf(typeOf(candidate));
  return candidates.toSorted((a, b) => rank(a) - rank(b))[0];
}
