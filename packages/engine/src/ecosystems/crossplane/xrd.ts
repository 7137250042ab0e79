import type { ApiDefinition } from '../../model/definitions';
import {
  asMapping,
  asMappings,
  asString,
  at,
  isMapping,
  type Mapping,
} from '../../util/json/values';
import { readAnnotated } from '../annotations';
import { immutableFrom, readNames, readVersions } from '../definitionParts';
import type { Incomplete } from '../types';

function scopeOf(manifest: Mapping): unknown {
  const isV1 = String(manifest.apiVersion).endsWith('/v1');
  return (
    at(manifest, 'spec', 'scope') ?? (isV1 ? 'LegacyCluster' : 'Namespaced')
  );
}

/** Reads an XRD of either Crossplane generation. */
export function readXrd(manifest: Mapping): ApiDefinition | Incomplete {
  const spec = asMapping(manifest.spec);
  const isLegacy = scopeOf(manifest) === 'LegacyCluster';
  const hasClaim = isLegacy && isMapping(spec.claimNames);
  const names = readNames(spec, hasClaim ? 'claimNames' : 'names');
  if ('lacks' in names) return names;
  const versions = readVersions(spec.versions);
  if ('lacks' in versions) return versions;
  const composite = hasClaim ? asMapping(spec.names) : {};
  return {
    type: 'xrd',
    ...names,
    ...versions,
    ...readAnnotated(manifest),
    compositeKind: asString(composite.kind),
    compositePlural: asString(composite.plural),
    namespaced: hasClaim || scopeOf(manifest) === 'Namespaced',
    offersStatus: true,
    isLegacy,
    immutable: immutableFrom({
      'spec.scope': scopeOf(manifest),
      'spec.names': spec.names,
      'spec.claimNames': spec.claimNames,
      'spec.enforcedCompositionRef': spec.enforcedCompositionRef,
    }),
    selection: {
      version:
        asString(asMappings(spec.versions).find(v => v.referenceable)?.name) ??
        versions.version,
      enforced: asString(at(spec, 'enforcedCompositionRef', 'name')),
      default: asString(at(spec, 'defaultCompositionRef', 'name')),
      ...(spec.defaultCompositionRevisionSelector
        ? { hasRevisionSelector: true }
        : {}),
    },
  };
}
