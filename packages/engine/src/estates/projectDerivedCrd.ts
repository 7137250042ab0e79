import { FRAMEWORKS } from '../ecosystems';
import { schemaOf } from '../ecosystems/definitionParts';
import type { Observed, ObservedOf } from '../model/observation';
import { asMappings, at, isMapping, type Mapping } from '../util/json/values';

/** Whether this CRD was derived from a definition, by a framework that can compare the two. */
export const isDerivedCrd = (item: Observed): item is ObservedOf<'crd'> =>
  item.type === 'crd' &&
  FRAMEWORKS.some(
    ({ definitionKind, staleVersions }) =>
      staleVersions && definitionKind.kind === item.owner?.kind,
  );

/** A derived CRD's schemas by version, unless only its metadata was read. */
export function servedSchemasOf(
  crd: Mapping,
): Record<string, Mapping> | undefined {
  const served = asMappings(at(crd, 'spec', 'versions'))
    .filter(version => version.served !== false)
    .map(version => [String(version.name), schemaOf(version)] as const);
  // A framework always adds fields under `spec`. A CRD without any has had its schema removed.
  return served.some(([, schema]) =>
    isMapping(at(schema, 'properties', 'spec', 'properties')),
  )
    ? Object.fromEntries(served)
    : undefined;
}
