import {
  isUnusableMark,
  nextStep,
  shortVersion,
} from 'backstage-plugin-api-readiness-common/internal';
import { isComparable, isSameImage } from '../../model/images';
import type { RegisterDefect } from '../../repository/register/schema';
import { asSentence } from '../../util/strings/phrases';
import type { RulingCheck, RulingContext } from '../types';
import { stepToFix } from './defectSteps';

function lackOfFix(
  { fixedIn }: RegisterDefect,
  { packages }: RulingContext,
): string {
  if (!fixedIn) return 'No fix is known.';
  const running = packages.find(fixedIn.package)?.running;
  if (!running)
    return `The fix is in ${fixedIn.package}, which this estate does not run.`;
  if (fixedIn.order) {
    const { fixed, unfixed, unknown } = fixedIn.order;
    if (unfixed.some(image => isSameImage(image, running)))
      return `This estate runs ${fixedIn.package} from before the fix.`;
    const doubt = unknown
      ? `Whether that has the fix is unknown, since ${unknown.reason}`
      : `Git never pinned ${fixed.length > 0 ? 'that version' : 'the fix'}`;
    return `This estate runs ${fixedIn.package} at ${shortVersion(running)}. ${doubt}, so it counts as unfixed.`;
  }
  return isComparable(running, fixedIn.affected ?? fixedIn.versions ?? [])
    ? `This estate runs ${fixedIn.package} from before the fix.`
    : `This estate runs ${fixedIn.package} at ${shortVersion(running)}, which cannot be compared with the register's versions, so it counts as unfixed.`;
}

function describe(defect: RegisterDefect, context: RulingContext) {
  const title = asSentence(defect.title);
  const end = defect.until ? ` It holds until the end of ${defect.until}.` : '';
  return isUnusableMark(defect) && !defect.fixedIn
    ? {
        message: `Its owner has marked it unusable: ${title}${end}`,
        ...nextStep(
          context.team,
          `remove "${defect.id}" from the register once it can be used.`,
        ),
      }
    : {
        message: `${title} ${lackOfFix(defect, context)}${end}`,
        ...stepToFix(defect, context),
      };
}

export const defectUnfixed: RulingCheck = context =>
  context.api.registeredDefects
    .filter(defect => !defect.when && !context.packages.runsFixOf(defect))
    .filter(
      ({ fixedIn }) => !fixedIn || context.packages.isKnown(fixedIn.package),
    )
    .map(defect => ({
      code: 'defect-unfixed',
      effect: defect.effect,
      ...describe(defect, context),
      defect: defect.id,
    }));
