// One reading of an estate serves both sides of a change.
import type { ReadPlan, WhenRule } from '../estates/plan';
import { kindKey } from '../model/kinds';
import type { Observation, Observed } from '../model/observation';
import type { Platform } from '../repository/types';
import { fingerprint } from '../util/json/fingerprint';
import { uniqueBy } from '../util/json/values';
import { planFor } from '../verdicts/planFor';
import type { Sides } from './sides';

/** The `when` rules that the change adds. Matches are stored by rule key, because both sides may use one defect id. */
function addedRules({ before, after }: Sides): WhenRule[] {
  const known = new Set(planFor(before).rules.map(({ key }) => key));
  return planFor(after).rules.filter(({ key }) => !known.has(key));
}

/** A read plan for both sides. An object stores only one health rule's result, so both sides use the old health rules. */
export function planForBoth(sides: Sides): ReadPlan {
  const [before, after] = [planFor(sides.before), planFor(sides.after)];
  return {
    ...before,
    crds:
      before.crds === 'all' || after.crds === 'all'
        ? 'all'
        : uniqueBy([...before.crds, ...after.crds], kindKey),
    discover: uniqueBy(
      sides.after.apis.flatMap(({ compositions, definition }) => [
        ...compositions.flatMap(({ composes }) => composes),
        ...(definition?.childKinds ?? []),
      ]),
      kindKey,
    ),
    rules: [
      ...before.rules,
      ...addedRules(sides).map(rule => ({ ...rule, defect: rule.key })),
    ],
  };
}

/** As `settlePlatform`, for both sides at once. */
export async function settleSides(
  sides: Sides,
  read: (plan: ReadPlan) => Promise<Sides>,
): Promise<Sides> {
  const needs = ({ crds, ...rest }: ReadPlan) =>
    fingerprint([crds === 'all' ? crds : crds.map(kindKey).sort(), rest]);
  const plan = planForBoth(sides);
  const found = await read(plan);
  return needs(plan) === needs(planForBoth(found))
    ? found
    : settleSides(found, read);
}

/** One side's platform and observation, as if the estate had been read for that side alone. */
export function readingFor(
  side: keyof Sides,
  sides: Sides,
  observation: Observation,
): { platform: Platform; observation: Observation } {
  if (side === 'before') return { platform: sides.before, observation };
  const { health } = planFor(sides.before);
  const platform = {
    ...sides.after,
    apis: sides.after.apis.map(api => ({ ...api, healthRules: health })),
  };
  const added = addedRules(sides);
  if (added.length === 0) return { platform, observation };
  const rename = (item: Observed): Observed => {
    if (item.type !== 'resource' || !(item.matched ?? item.unevaluated))
      return item;
    const own = added.filter(({ kinds }) =>
      kinds.some(kind => kindKey(kind) === kindKey(item)),
    );
    const ids = (all: string[] = []) =>
      all
        .filter(id => !own.some(({ defect }) => defect === id))
        .map(id => own.find(({ key }) => key === id)?.defect ?? id);
    return {
      ...item,
      matched: ids(item.matched),
      unevaluated: ids(item.unevaluated),
    };
  };
  return {
    platform,
    observation: { ...observation, items: observation.items.map(rename) },
  };
}
