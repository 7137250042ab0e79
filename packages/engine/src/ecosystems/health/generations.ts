import type { Condition, StatusEvidence } from '../../model/observation';
import { readinessOf } from './conditions';

/** The generation that its readiness is of, if it says. */
export function statusGeneration({
  observedGeneration,
  conditions,
}: StatusEvidence): number | undefined {
  const generationsOf = (some: Condition[]) =>
    some.flatMap(({ generation }) => generation || []);
  const own = generationsOf(readinessOf(conditions));
  if (own.length > 0) return Math.min(...own);
  return (
    Math.max(observedGeneration ?? 0, ...generationsOf(conditions)) || undefined
  );
}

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
