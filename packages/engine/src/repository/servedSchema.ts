// The schema that an API server really holds for a kind. A framework may derive it from the written one.
import { frameworkOf } from '../ecosystems';
import type { ApiDefinition } from '../model/definitions';
import { at, type Mapping } from '../util/json/values';
import { asSentence, compareNames, shorten } from '../util/strings/phrases';

/** The API server's own limit. */
const MAX_WARNING = 256;

/** In the order that Kubernetes gives versions. Any other name comes before them all. */
const MATURITIES = [/^v\d+alpha\d+$/, /^v\d+beta\d+$/, /^v\d+$/];
const maturityOf = (version: string) =>
  MATURITIES.findIndex(pattern => pattern.test(version));

// Compiled validators are cached by their schema's identity, so each schema is derived only once.
const derived = new WeakMap<ApiDefinition, Map<string, Mapping>>();

const crdSchemasOf = (definition: ApiDefinition, kind: string) =>
  kind === definition.kind ? definition.crdSchemas : undefined;

/** kro does not own the CRD that it derives, so an estate has that CRD as a second definition of the same id. */
export function unownedCrdSchemas(
  definition: ApiDefinition,
  onEstate: ApiDefinition[],
): ApiDefinition['crdSchemas'] {
  if (!frameworkOf(definition).composes) return undefined;
  const crd = onEstate.find(
    other => other.id === definition.id && !frameworkOf(other).composes,
  );
  // A snapshot may have had its CRDs' schemas removed.
  return crd && at(crd.schema, 'properties', 'spec', 'properties')
    ? { ...crd.otherSchemas, [crd.version]: crd.schema }
    : undefined;
}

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

/** The served versions that are deprecated, each with a sentence that has its author's warning. */
export function deprecationsOf(
  definition: ApiDefinition,
  kind: string,
): Map<string, string> {
  const served = servedVersions(definition, kind);
  return new Map(
    Object.entries(definition.deprecated ?? {})
      .filter(([version]) => served.includes(version))
      .map(([version, warning]) => [
        version,
        warning
          ? `${version} is deprecated: ${asSentence(shorten(warning, MAX_WARNING))}`
          : `${version} is deprecated.`,
      ]),
  );
}

/** For a new request: the stored version or else the most mature, and a deprecated one only if all are. */
export function preferredVersion(
  definition: ApiDefinition,
  kind: string,
): string {
  const served = servedVersions(definition, kind);
  const deprecated = deprecationsOf(definition, kind);
  const current = served.filter(version => !deprecated.has(version));
  const versions = current.length > 0 ? current : served;
  return versions.includes(definition.version)
    ? definition.version
    : versions.toSorted(
        (a, b) => maturityOf(b) - maturityOf(a) || compareNames(b, a),
      )[0];
}
