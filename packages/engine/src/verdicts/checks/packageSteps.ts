// What to say of packages that are not healthy, whichever finding they cause.
import {
  nextStep,
  type Finding,
  type FindingDetail,
} from 'backstage-plugin-api-readiness-common/internal';
import { listOf } from '../../util/strings/phrases';
import { conditionDetails } from '../details';
import { diagnoseSetup } from '../diagnoseSetup';
import type { PackageState } from '../packages';
import { ROLLOUT_MINUTES } from '../rollouts';
import type { CheckContext } from '../types';

export const isStarting = (
  state: PackageState | undefined,
  { clock }: CheckContext,
): state is PackageState =>
  state?.rollout !== undefined &&
  !clock.hasLasted(state.rollout.since, ROLLOUT_MINUTES * 60_000);

export const troubleDetails = (states: PackageState[]): FindingDetail[] =>
  states.flatMap(
    ({ name, troubles }) => conditionDetails(name, troubles) ?? [],
  );

export const namesOf = (states: PackageState[]): string =>
  listOf(states.map(({ name }) => name));

/** The step for packages that the estate asks for, and that Crossplane cannot install. */
export const installStep = (
  states: PackageState[],
  context: CheckContext,
): ReturnType<typeof diagnoseSetup> =>
  diagnoseSetup(
    troubleDetails(states),
    {
      otherwise: `fix what keeps Crossplane from installing ${namesOf(states)}.`,
      outcome: `Crossplane can then install ${namesOf(states)}.`,
    },
    context,
  );

export function startingFinding(states: PackageState[]): Finding {
  const isFirst = states.some(({ rollout }) => rollout?.isFirst);
  return {
    code: isFirst ? 'installing' : 'package-rollout',
    effect: 'notice',
    message: `It needs ${namesOf(states)}, which ${states.length > 1 ? 'are' : 'is'} ${isFirst ? 'being installed' : 'starting'}.`,
    ...nextStep(
      'No action yet',
      `wait for the rollout, which counts as a failure after ${ROLLOUT_MINUTES} minutes.`,
    ),
  };
}
