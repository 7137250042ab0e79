import type { Pin } from 'backstage-plugin-api-readiness-common';
import type { Observation } from '../model/observation';
import type { PlatformApi } from '../repository/types';
import { unique } from '../util/json/values';
import { installedDefinition, runningPackage } from './foresee';
import type { Sides } from './sides';

/** The packages that an API calls or lists, and that Git does not pin. */
export const unpinned = (api: PlatformApi, pins: Pin[]) =>
  unique([
    ...api.compositions.flatMap(({ functions }) => functions),
    ...(api.settings.packages ?? []),
  ]).filter(name => !pins.some(pin => pin.name === name && !pin.dependencyOf));

/**
 * An assumed estate that matches Git. `foresee` adds the pins and Compositions. Packages that Git does not pin are
 * assumed to be installed.
 */
export function assumedEstate(
  { before, after }: Sides,
  now: Date,
): Observation {
  const elsewhere = [...before.apis, ...after.apis].flatMap(api =>
    unpinned(api, [...before.pins, ...after.pins]),
  );
  return {
    source: 'snapshot',
    observedAt: now.toISOString(),
    items: [
      ...before.apis.flatMap(({ definition }) =>
        definition ? installedDefinition(definition) : [],
      ),
      ...unique(elsewhere).flatMap(name =>
        runningPackage({ kind: 'Function', name, image: name }),
      ),
    ],
    kinds: [],
    isComplete: true,
    rules: [],
  };
}
