import {
  ACTOR_LABELS,
  nextStep,
  REQUESTERS,
  type Finding,
  type Instance,
  type NextStep,
  type Party,
} from 'backstage-plugin-api-readiness-common/internal';
import { fingerprint } from '../util/json/fingerprint';
import { asClause } from '../util/strings/phrases';
import type { Cause } from './causes/moduleCauses';
import { isStructural } from './causes/structuralCauses';
import type { RecognisedCause } from './causes/types';
import { causeOf, rootCauseOf, type Evidence } from './details';
import { InstanceSet } from './InstanceSet';

/** Instances of one API that one fix would repair. Without `cause`, those that are silent or have a known defect. */
export interface FailureGroup {
  cause?: RecognisedCause;
  evidence: Evidence[];
}

/** An error that no rule knows is the platform's once several requests get it. */
function sharedCause(
  evidence: Evidence[],
  causes: readonly Cause[],
): RecognisedCause | undefined {
  const cause = causeOf(evidence[0], causes);
  return cause && !cause.actor && isStructural(cause.id) && evidence.length > 1
    ? { ...cause, actor: 'platform' }
    : cause;
}

/** The failing and silent instances, the largest group first. */
export function failuresByCause(
  instances: Pick<InstanceSet, 'notable'>,
  causes: readonly Cause[],
): FailureGroup[] {
  const failures = instances.notable
    .filter(({ state }) => state === 'failing' || state === 'silent')
    .map(rootCauseOf);
  return [...Map.groupBy(failures, one => causeOf(one, causes)?.key).values()]
    .map(evidence => ({ cause: sharedCause(evidence, causes), evidence }))
    .sort((a, b) => b.evidence.length - a.evidence.length);
}

/**
 * Whether one fix ends the failure for every instance. A requester's mistake, or a name that is taken, needs a fix
 * for each.
 */
export const isShared = ({ actor, isPerInstance }: RecognisedCause): boolean =>
  actor !== 'requester' && !isPerInstance;

export const incidentIdOf = (
  estateId: string,
  { key }: RecognisedCause,
): string => fingerprint([estateId, key]);

/** The id that an incident has, or would have, with the cause of this instance's failure. @public */
export function incidentIdOfInstance(
  instance: Instance,
  estateId: string,
  causes: readonly Cause[],
): string | undefined {
  const cause = causeOf(rootCauseOf(instance), causes);
  return cause && isShared(cause) ? incidentIdOf(estateId, cause) : undefined;
}

/** The next step, without names from the error. `team` acts for the platform, and when the actor is not known. */
export function stepForCause(
  { actor, general }: RecognisedCause,
  team: Party,
): NextStep {
  const who = {
    requester: REQUESTERS,
    vendor: ACTOR_LABELS.vendor,
    platform: team,
  };
  return nextStep(who[actor ?? 'platform'], asClause(general.action));
}

/** A finding's fields for the cause of a group of failures. */
export function describeCause(
  cause: RecognisedCause,
  { team, estateId }: { team: Party; estateId: string },
): NextStep & Pick<Finding, 'actor' | 'causeId' | 'incident'> {
  return {
    ...stepForCause(cause, team),
    actor: cause.actor,
    causeId: cause.id,
    incident: incidentIdOf(estateId, cause),
  };
}
