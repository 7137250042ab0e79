// Git says what to read of an estate, and an estate may define APIs that Git does not.
// The portal and the command both close that loop here.
import type { ReadPlan } from '../estates/plan';
import { compositeOf, type ApiDefinition } from '../model/definitions';
import { kindKey, type GroupKind } from '../model/kinds';
import type { Platform, RepositoryReading } from '../repository/types';
import { fingerprint } from '../util/json/fingerprint';
import { uniqueBy } from '../util/json/values';
import { planFor } from './planFor';

/**
 * The estates' definitions that add to what Git says: those that Git lacks, and those that compose a kind which Git
 * does not show. Where estates differ, the first estate's is used, with the composed kinds of all.
 */
export function definitionsBeyondGit(
  repositories: RepositoryReading[],
  onEstates: ApiDefinition[],
): ApiDefinition[] {
  const contents = repositories.flatMap(({ content }) => content ?? []);
  const inGit = new Set(
    contents.flatMap(({ definitions }) => definitions).map(({ id }) => id),
  );
  const pair = (composite: GroupKind, child: GroupKind) =>
    `${kindKey(composite)} ${kindKey(child)}`;
  const shown = new Set(
    contents
      .flatMap(({ compositions }) => compositions)
      .flatMap(({ composite, composes }) =>
        composes.map(child => pair(composite, child)),
      ),
  );
  const byApi = Map.groupBy(onEstates, ({ type, id }) => `${type} ${id}`);
  return [...byApi.values()].flatMap(all => {
    const [first] = all;
    const composedKinds = uniqueBy(
      all.flatMap(one => one.composedKinds ?? []),
      kindKey,
    ).filter(child => !shown.has(pair(compositeOf(first), child)));
    if (composedKinds.length > 0) return { ...first, composedKinds };
    return inGit.has(first.id) ? [] : first;
  });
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
