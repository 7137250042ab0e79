// A stored next step quotes nothing from an error, since anyone may read it. A reader who may see
// the details gets the step with the error's names in it.
import {
  nextStep,
  nextStepOf,
  type Api,
  type FindingDetail,
  type Incident,
  type NextStep,
  type Readiness,
} from 'backstage-plugin-api-readiness-common/internal';
import { unique } from '../util/json/values';
import { asClause } from '../util/strings/phrases';
import { withoutPastCap } from './capDetails';

type WithDetails = NextStep & { details?: FindingDetail[] };

function named<T extends WithDetails>(
  subject: T,
  isAbout: (detail: FindingDetail) => boolean,
): T {
  const actions = unique(
    (subject.details ?? [])
      .filter(isAbout)
      .flatMap(({ action }) => action ?? []),
  );
  // Where they differ, no one of them is the step for all.
  return subject.step && actions.length === 1
    ? { ...subject, ...nextStep(subject.step.who, asClause(actions[0])) }
    : subject;
}

/** Call it after withholding what the reader may not see. */
export function withNamedStep(incident: Incident): Incident {
  return named(withoutPastCap(incident), () => true);
}

function nameReadiness(readiness: Readiness): Readiness {
  const findings = readiness.findings
    .map(withoutPastCap)
    .map(finding =>
      finding.incident
        ? named(finding, ({ causeId }) => causeId === finding.causeId)
        : finding,
    );
  const main = findings.find(
    ({ isDeciding, incident }) => isDeciding && incident,
  );
  return { ...readiness, findings, ...(main && nextStepOf(main)) };
}

/** Call it after withholding what the reader may not see. */
export function withNamedSteps(api: Api): Api {
  const estates = Object.entries(api.estates).map(
    ([name, readiness]) => [name, nameReadiness(readiness)] as const,
  );
  return { ...api, estates: Object.fromEntries(estates) };
}
