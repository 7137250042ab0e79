// The schema that an API server really holds for a kind. A framework may derive it from the written one.
import { frameworkOf } from '../frameworks';
import type { Mapping } from '../json/values';
import type { ApiDefinition } from '../model/definitions';

// Compiled validators are kept by their schema's identity, so each is derived only once.
const derived = new WeakMap<ApiDefinition, Map<string, Mapping>>();

const crdSchemasOf = (definition: ApiDefinition, kind: string) =>
  kind === definition.kind ? definition.crdSchemas : undefined;

export const servedVersions = (
  definition: ApiDefinition,
  kind: string,
): string[] =>
  Object.keys(crdSchemasOf(definition, kind) ?? definition.servedSchemas);

/** Nothing if the version is not served. `kind` is the claim's or the composite's. */
export function servedSchema(
  definition: ApiDefinition,
  version: string,
  kind: string,
): Mapping | undefined {
  if (!servedVersions(definition, kind).includes(version)) return undefined;
  const seen = crdSchemasOf(definition, kind);
  if (seen) return seen[version];
  const written =
    version === definition.version
      ? definition.schema
      : definition.otherSchemas[version];
  const { deriveSchema, addedFields } = frameworkOf(definition);
  if (!deriveSchema) return written;
  const known = derived.get(definition) ?? new Map<string, Mapping>();
  const schema =
    known.get(`${version}/${kind}`) ??
    deriveSchema(written, addedFields?.(definition, kind) ?? {});
  derived.set(definition, known.set(`${version}/${kind}`, schema));
  return schema;
}
