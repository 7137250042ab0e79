import { asSentence } from '../../text/phrases';
import type { RegisterDefect } from '../../platform/register/schema';
import type { Check, CheckContext } from '../types';
import { stepToFix } from './defectSteps';

function lackOfFix(
  { fixedIn }: RegisterDefect,
  { packages }: CheckContext,
): string {
  if (!fixedIn) return 'No fix is known.';
  const state = packages.find(fixedIn.package);
  return state?.running
    ? `This estate runs ${fixedIn.package} from before the fix.`
    : `The fix is in ${fixedIn.package}, which this estate does not run.`;
}

export const defectUnfixed: Check = context =>
  context.api.registeredDefects
    .filter(defect => !defect.when && !context.packages.runsFixOf(defect))
    .filter(
      ({ fixedIn }) => !fixedIn || context.packages.isKnown(fixedIn.package),
    )
    .map(defect => ({
      code: 'defect-unfixed',
      effect: defect.effect,
      message: `${asSentence(defect.title)} ${lackOfFix(defect, context)}`,
      next: stepToFix(defect, context),
      defect: defect.id,
    }));
