import { listOf } from 'api-readiness-engine';
import {
  countOf,
  labelOfApi,
  type Api,
  type SetAsideApi,
} from 'backstage-plugin-api-readiness-common/internal';

/** One line for each heading, with the kinds that share it. */
function grouped<T extends { kind: string }>(
  items: T[],
  headingOf: (item: T) => string,
  verbose: boolean,
): string[] {
  return [...Map.groupBy(items, headingOf)].map(
    ([heading, group]) =>
      `${listOf(group.map(labelOfApi), verbose ? Infinity : 4)}${heading}`,
  );
}

/** Lists the inferred owners and their sources. Owners from the register are left out. */
export function describeOwners(apis: Api[], verbose: boolean): string[] {
  const guessed = apis.flatMap(({ kind, label, owner, ownerSource: source }) =>
    source && source.from !== 'register'
      ? [{ kind, label, owner, source }]
      : [],
  );
  if (guessed.length === 0) return [];
  return [
    'Owners',
    ...grouped(
      guessed,
      ({ owner, source }) => `: ${owner}, from ${source.path}:${source.line}`,
      verbose,
    ),
  ];
}

export function describeSetAside(
  apis: SetAsideApi[],
  verbose: boolean,
): string[] {
  if (apis.length === 0) return [];
  return [
    `${countOf(apis.length, 'definition')} set aside`,
    ...grouped(apis, ({ group, reason }) => ` (${group}): ${reason}`, verbose),
    'To show one that was set aside by mistake, list it under "apis" in the register.',
  ];
}
