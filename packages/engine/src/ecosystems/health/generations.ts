import type { Condition, StatusEvidence } from '../../model/observation';
import { readinessOf } from './conditions';

/** The generation that the object's readiness refers to, if the status records one. */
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

/** The generation that the status describes, if it is older than `metadata.generation`. */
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

/** Conditions that are older than another of the same type. Gateway API reports per gateway, and one may lag. */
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
