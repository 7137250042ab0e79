import {
  countOf,
  nextStep,
  REQUESTERS,
  type Effect,
  type NextStep,
} from 'backstage-plugin-api-readiness-common/internal';
import type { RegisterDefect } from '../../repository/register/schema';
import { asSentence } from '../../util/strings/phrases';
import { evidenceAt, groupEvidence } from '../details';
import { textWithSignature } from '../instances';
import type { RulingCheck, RulingContext } from '../types';
import { stepToFix } from './defectSteps';

function effectOf(defect: RegisterDefect, isFixed: boolean): Effect {
  // A defect with `when` hits only the requests that ask for it.
  if (defect.when) return 'notice';
  return isFixed && defect.effect === 'blocks' ? 'degrades' : defect.effect;
}

function stepFor(
  defect: RegisterDefect,
  isFixed: boolean,
  context: RulingContext,
): NextStep {
  if (isFixed)
    return nextStep(
      context.team,
      'this estate runs the fix, so find out whether these are left over from before it, or the fix is not enough.',
    );
  return defect.when
    ? nextStep(REQUESTERS, 'change these requests as the explanation says.')
    : stepToFix(defect, context);
}

export const defectObserved: RulingCheck = context =>
  context.api.registeredDefects.flatMap(defect => {
    const { id, signature = '' } = defect;
    const evidence = context.instances.notable
      .filter(instance => instance.observedDefects.includes(id))
      .map(instance => {
        const node =
          instance.nodes.findLast(candidate =>
            textWithSignature(candidate, signature),
          ) ?? instance.nodes[0];
        return evidenceAt(instance, node, textWithSignature(node, signature));
      });
    if (evidence.length === 0) return [];
    const isFixed = context.packages.runsFixOf(defect);
    return {
      code: 'defect-observed',
      effect: effectOf(defect, isFixed),
      message: `${countOf(evidence.length, 'instance is', 'instances are')} failing on a known defect: ${asSentence(defect.title)}`,
      ...stepFor(defect, isFixed, context),
      defect: id,
      explanation: defect.explanation,
      ...groupEvidence(evidence),
    };
  });
