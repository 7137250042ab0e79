import type { Condition, StatusEvidence } from '../model/observation';

/** The generation that its status describes, if that is an older one. */
export function staleGeneration({
  generation = 0,
  observedGeneration = 0,
  conditions,
}: StatusEvidence): number | undefined {
  let newest = observedGeneration;
  for (const condition of conditions)
    newest = Math.max(newest, condition.generation ?? 0);
  return newest > 0 && newest < generation ? newest : undefined;
}

/** Gateway API reports once for each gateway, and one of those may lag behind another. */
export function laggingConditions({
  generation = 0,
  conditions,
}: StatusEvidence): Condition[] {
  const isOld = (condition: Condition) =>
    !!condition.generation && condition.generation < generation;
  return conditions.filter(
    condition =>
      isOld(condition) &&
      conditions.some(other => other.type === condition.type && !isOld(other)),
  );
}
