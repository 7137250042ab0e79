// Git says what to read of an estate, and an estate may define APIs that Git does not.
// The portal and the command both close that loop here.
import type { ReadPlan } from '../estates/plan';
import type { ApiDefinition } from '../model/definitions';
import { kindKey } from '../model/kinds';
import type { Platform, RepositoryReading } from '../repository/types';
import { fingerprint } from '../util/json/fingerprint';
import { uniqueBy } from '../util/json/values';
import { planFor } from './planFor';

/** The definitions that estates have and Git does not. Where estates differ, the first estate's is used. */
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

/**
 * Whether an observation that was made for one platform also serves the other. A corrected plural needs no new
 * observation.
 */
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
