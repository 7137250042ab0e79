import type { Problem } from 'backstage-plugin-api-readiness-common';
import { DEFAULT_FRAMEWORK, frameworkOf } from '../ecosystems';
import { fingerprint } from '../util/json/fingerprint';
import { uniqueBy } from '../util/json/values';
import { compositeOf, type ApiDefinition } from '../model/definitions';
import { guessPlural, isSameKind, kindKey } from '../model/kinds';
import { compareNames } from '../util/strings/phrases';
import type { ListedApi } from './apiIdentity';
import type { ParsedRegister } from './register/parse';
import { selectApis, selectorOf } from './register/selectors';
import type { RepositoryContent } from './types';

function listed(
  definition: ApiDefinition,
  location?: ListedApi['location'],
): ListedApi {
  const { id, kind, group, plural, type, compositeKind } = definition;
  return { id, kind, group, plural, type, compositeKind, definition, location };
}

/** The APIs that Git defines, and the composed APIs that only an estate defines. */
export function listDefinedApis(
  inGit: RepositoryContent['definitions'],
  onEstates: ApiDefinition[],
): { apis: ListedApi[]; problems: Problem[] } {
  const apis = new Map<string, ListedApi>();
  const problems: Problem[] = [];
  const composed = inGit.filter(definition => frameworkOf(definition).composes);
  // A CRD that a framework derived from a definition is not a separate API.
  const isDerived = (crd: ApiDefinition) =>
    composed.some(
      source => isSameKind(source, crd) || isSameKind(compositeOf(source), crd),
    );

  for (const { location, estate, ...definition } of [
    ...composed,
    ...inGit.filter(d => !frameworkOf(d).composes && !isDerived(d)),
  ].sort((a, b) => Number(!!a.estate) - Number(!!b.estate))) {
    const first = apis.get(kindKey(definition));
    if (estate) {
      apis.set(kindKey(definition), {
        ...(first ?? {
          ...listed(definition, location),
          isOnlyInOverlays: true,
        }),
        variants: [
          ...(first?.variants ?? []),
          { estate, definition, location },
        ],
      });
    } else if (!first) {
      apis.set(kindKey(definition), listed(definition, location));
    } else if (
      // Copies that different estates apply may differ.
      !(definition.notOn && first.definition?.notOn) &&
      fingerprint([
        first.definition?.version,
        first.definition?.servedSchemas,
      ]) !== fingerprint([definition.version, definition.servedSchemas])
    ) {
      problems.push({
        ...location,
        message: `${definition.id} is also defined, differently, in ${first.location?.path}. That definition is used.`,
      });
    }
  }
  for (const definition of onEstates) {
    if (frameworkOf(definition).composes && !apis.has(kindKey(definition)))
      apis.set(kindKey(definition), listed(definition));
  }
  return { apis: uniqueBy([...apis.values()], api => api.id), problems };
}

/** Adds the CRDs that a register names by kind and group, and sorts the whole. */
export function withRegisteredApis(
  defined: ListedApi[],
  registers: ParsedRegister[],
  onEstates: ApiDefinition[],
): ListedApi[] {
  const added: ListedApi[] = [];
  for (const entry of registers.flatMap(register => register.entries.apis)) {
    const { kind, group } = entry;
    if (!group || selectApis(defined, selectorOf(entry)).length > 0) continue;
    const definition = onEstates.find(candidate =>
      isSameKind(candidate, { group, kind }),
    );
    const plural = guessPlural(kind);
    added.push(
      definition
        ? listed(definition)
        : {
            id: `${plural}.${group}`,
            kind,
            group,
            plural,
            type: DEFAULT_FRAMEWORK.type,
          },
    );
  }
  return [
    ...defined,
    ...uniqueBy(added, api => kindKey(api).toLowerCase()),
  ].sort((a, b) => compareNames(kindKey(a), kindKey(b)));
}

/** Adds a label with the group to APIs that share a kind. */
export function withLabels<T extends ListedApi>(
  apis: T[],
): (T & { label?: string })[] {
  const byKind = Map.groupBy(apis, api => api.kind);
  return apis.map(api =>
    byKind.get(api.kind)?.length === 1
      ? api
      : { ...api, label: `${api.kind} (${api.group})` },
  );
}
