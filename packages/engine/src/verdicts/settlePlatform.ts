// Git says what to read of an estate, and an estate may define APIs that Git does not.
// The portal and the command both close that loop here.
import { planFor } from './planFor';
import { fingerprint } from '../util/json/fingerprint';
import { uniqueBy } from '../util/json/values';
import type { ApiDefinition } from '../model/definitions';
import { kindKey } from '../model/kinds';
import type { Platform, RepositoryReading } from '../repository/types';
import type { ReadPlan } from '../estates/plan';

/** The estates' definitions that add to what Git defines. Where estates differ, the first one's counts. */
export function definitionsBeyondGit(
  repositories: RepositoryReading[],
  onEstates: ApiDefinition[],
): ApiDefinition[] {
  const inGit = new Set(
    repositories
      .flatMap(({ content }) => content?.definitions ?? [])
      .map(({ id }) => id),
  );
  return uniqueBy(
    onEstates.filter(({ id }) => !inGit.has(id)),
    ({ type, id }) => `${type} ${id}`,
  );
}

/** Whether what was read for one platform also serves another. A corrected plural needs no new reading. */
export function needsSameReading(a: Platform, b: Platform): boolean {
  const needs = (platform: Platform) => {
    const { crds, ...rest } = planFor(platform);
    return fingerprint([crds === 'all' ? crds : crds.map(kindKey), rest]);
  };
  return a === b || needs(a) === needs(b);
}

/**
 * Reads the estates until what they show no longer changes what has to be read.
 *
 * @param read - Reads what the plan asks for, and returns the platform with the definitions found.
 */
export async function settlePlatform(
  platform: Platform,
  read: (plan: ReadPlan) => Promise<Platform>,
): Promise<Platform> {
  const found = await read(planFor(platform));
  return needsSameReading(platform, found)
    ? found
    : settlePlatform(found, read);
}
