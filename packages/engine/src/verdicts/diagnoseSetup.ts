// Diagnoses the errors of what sets an API up: its definition, its packages and the GitOps objects that apply them.
import {
  nextStep,
  type Finding,
  type FindingDetail,
  type NextStep,
} from 'backstage-plugin-api-readiness-common/internal';
import { asClause, asSentence, capitalise } from '../util/strings/phrases';
import { hintOf, recogniseCause } from './causes/recogniseCause';
import type { CheckContext } from './types';

/** The cause of an error that no rule knows. A reader who may see the error gets its words in the next step. */
export const SETUP_ERROR = 'setup-error';

interface Advice {
  /** The action if no rule knows the error. It quotes nothing. */
  otherwise: string;
  /** A sentence to follow the action of a known cause, which does not say what is waiting for it. */
  outcome?: string;
}

/**
 * A finding's details with their diagnoses, and its next step. The API's team acts, since no requester can change
 * these objects.
 *
 * @param found - The current error comes first, and decides the step.
 */
export function diagnoseSetup(
  found: FindingDetail[],
  { otherwise, outcome }: Advice,
  { causes, team }: Pick<CheckContext, 'causes' | 'team'>,
): NextStep & Pick<Finding, 'causeId' | 'details'> {
  const withOutcome = (action: string) =>
    outcome ? `${asSentence(action)} ${outcome}` : action;
  const causeOf = (error?: string) => {
    const cause = error ? recogniseCause(error, causes) : undefined;
    return cause?.actor === 'requester' ? undefined : cause;
  };
  const current = found.find(({ error }) => error);
  const details = found.map((detail): FindingDetail => {
    if (!detail.error) return detail;
    const cause = causeOf(detail.error);
    if (cause)
      return {
        ...detail,
        diagnosis: cause.summary,
        causeId: cause.id,
        actor: team.actor,
        action: withOutcome(cause.action),
      };
    const hint = hintOf(detail.error);
    return {
      ...detail,
      diagnosis: hint?.summary,
      ...(detail === current && {
        causeId: SETUP_ERROR,
        actor: team.actor,
        action: hint ? withOutcome(hint.action) : capitalise(otherwise),
      }),
    };
  });
  const cause = causeOf(current?.error);
  return {
    ...nextStep(
      team,
      cause ? asClause(withOutcome(cause.general.action)) : otherwise,
    ),
    causeId: cause?.id ?? (current && SETUP_ERROR),
    details: details.length > 0 ? details : undefined,
  };
}
