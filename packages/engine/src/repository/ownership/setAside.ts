// The register overrules the guesses about which definitions to set aside.
import type {
  Problem,
  SetAsideApi,
} from 'backstage-plugin-api-readiness-common/internal';
import { uniqueBy } from '../../util/json/values';
import { compositeOf, type ApiDefinition } from '../../model/definitions';
import { kindKey } from '../../model/kinds';
import { compareNames, didYouMean } from '../../util/strings/phrases';
import type { ApiIdentity, ListedApi } from '../apiIdentity';
import { lineOf, type ParsedRegister } from '../register/parse';
import { selectApis, selectorsIn } from '../register/selectors';
import type { SetAsideDefinition } from '../types';

/** The set-aside definitions that a register names. A name that also matches a listed API means that API. */
export function broughtBack(
  aside: SetAsideDefinition[],
  kept: ApiDefinition[],
  registers: ParsedRegister[],
): SetAsideDefinition[] {
  const candidates = uniqueBy(aside, ({ definition }) => definition.id).map(
    entry => ({ ...entry.definition, entry }),
  );
  const named = registers
    .flatMap(register => [
      ...selectorsIn(register),
      ...register.entries.proofs.map(proof => proof.api),
    ])
    .filter(selector => selectApis(kept, selector).length === 0)
    .flatMap(selector => selectApis(candidates, selector));
  return [...new Set(named)].map(({ entry }) => entry);
}

function selectKindsOrGroup<T extends ApiIdentity>(
  apis: T[],
  name: string,
): T[] {
  return [
    ...selectApis(apis, name),
    ...apis.filter(api => api.group === name.toLowerCase()),
  ];
}

/** Removes the APIs that a register sets aside, and lists every definition that is not offered as an API. */
export function applySetAside(
  listed: ListedApi[],
  aside: SetAsideDefinition[],
  registers: ParsedRegister[],
): { apis: ListedApi[]; setAside: SetAsideApi[]; problems: Problem[] } {
  const guessed = aside.map(({ definition, reason }) => ({
    ...definition,
    reason,
  }));
  const reasons = new Map<ListedApi, string>();
  const problems: Problem[] = [];
  for (const { entries, location, lines } of registers)
    entries.setAside?.forEach((name, index) => {
      const line = lineOf(lines, ['setAside', index]);
      const named = selectKindsOrGroup(listed, name);
      for (const api of named)
        reasons.set(
          api,
          `The register sets it aside, at ${location.path}:${line}.`,
        );
      if (named.length + selectKindsOrGroup(guessed, name).length === 0)
        problems.push({
          ...location,
          line,
          message: `No API has the kind or group "${name}".${didYouMean(
            name,
            listed.flatMap(api => [api.kind, api.group]),
          )}`,
        });
    });

  // Do not list a copy of an offered API, or the CRD of its composite.
  const known = new Set(
    listed.flatMap(api => [kindKey(api), kindKey(compositeOf(api))]),
  );
  const setAside = uniqueBy(
    [
      ...[...reasons].map(([api, reason]) => ({ ...api, reason })),
      ...guessed.filter(api => !known.has(kindKey(api))),
    ],
    api => api.id,
  )
    .map(({ id, kind, group, type, reason, location }) => ({
      id,
      kind,
      group,
      type,
      reason,
      location,
    }))
    .sort((a, b) => compareNames(a.group, b.group) || compareNames(a.id, b.id));
  return { apis: listed.filter(api => !reasons.has(api)), setAside, problems };
}
