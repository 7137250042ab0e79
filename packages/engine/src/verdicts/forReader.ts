// The one step between a stored verdict and a reader. It changes no verdict and no reason. It leaves out the details
// that the reader may not see, and words the next step with the names from those that remain.
import {
  nextStep,
  nextStepOf,
  type Api,
  type Finding,
  type FindingDetail,
  type Incident,
  type NextStep,
  type Readiness,
} from 'backstage-plugin-api-readiness-common/internal';
import { unique } from '../util/json/values';
import { asClause, shorten } from '../util/strings/phrases';
import type { Capped } from './capDetails';
import { endingOf, shapeOf } from './causes/causeOfNode';
import { isStructural } from './causes/structuralCauses';
import { SETUP_ERROR } from './diagnoseSetup';

const MAX_QUOTE_LENGTH = 200;

/** Whether a reader may see a detail. An incident's details name their API. */
export type MayReadDetail = (
  detail: Partial<FindingDetail> & { api?: string },
) => boolean;

/** Leaves out the details that may not be read, says that it did, and only then applies the cap. */
function withReadableDetails<T extends Capped>(
  stored: T,
  mayRead: MayReadDetail,
): T {
  const { details = [], pastCap } = stored;
  const subject = { ...stored };
  delete subject.pastCap;
  if (details.every(mayRead)) return subject;
  const allowed = [...details, ...(pastCap?.details ?? [])].filter(mayRead);
  const shown = allowed.slice(0, pastCap?.cap);
  return {
    ...subject,
    details: shown.length > 0 ? shown : undefined,
    detailsOmitted: allowed.length - shown.length || undefined,
    detailsWithheld: true,
  };
}

/** A detail is read for every viewer after every change, and stays the same object until it changes itself. */
function onceForEachDetail(read: typeof endingOf) {
  const known = new WeakMap<FindingDetail, string>();
  return (detail: FindingDetail): string => {
    const { error = '', namespace, instances = [] } = detail;
    const text = known.get(detail) ?? read(error, [namespace, ...instances]);
    known.set(detail, text);
    return text;
  };
}

const READINGS = [endingOf, shapeOf].map(onceForEachDetail);

/** Where the advice is general, the error's own words say the most. They are taken from the error as the reader gets it, redacted. */
function quoteOf(details: FindingDetail[]): string {
  // Where the errors differ in what they quote, only their shape fits all.
  for (const read of READINGS) {
    const endings = unique(details.map(read));
    if (endings.length === 1)
      return (
        endings[0] && ` It reports: "${shorten(endings[0], MAX_QUOTE_LENGTH)}"`
      );
  }
  return '';
}

/** A stored step quotes nothing from an error, since anyone may read it. */
function withNamedStep<
  T extends NextStep & Pick<Finding, 'causeId' | 'details'>,
>(subject: T): T {
  const { step, causeId, details = [] } = subject;
  const own = details.filter(detail => causeId && detail.causeId === causeId);
  const actions = unique(own.flatMap(({ action }) => action ?? []));
  // If the details have different actions, none of them is the step for all.
  if (!step || actions.length !== 1) return subject;
  const action = asClause(actions[0]);
  const isGeneral =
    action === step.action || isStructural(causeId) || causeId === SETUP_ERROR;
  return {
    ...subject,
    ...nextStep(step.who, action + (isGeneral ? quoteOf(own) : '')),
  };
}

export function incidentForReader(
  incident: Incident,
  mayRead: MayReadDetail = () => true,
): Incident {
  return withNamedStep(withReadableDetails(incident, mayRead));
}

/** A GitOps tool's message is an error like any other. */
export function withoutDeliveryMessage<T extends Pick<Finding, 'delivery'>>(
  subject: T,
): T {
  return subject.delivery
    ? { ...subject, delivery: { ...subject.delivery, message: undefined } }
    : subject;
}

function readinessForReader(
  readiness: Readiness,
  mayRead: MayReadDetail,
): Readiness {
  const findings = readiness.findings.map(stored => {
    const finding = withNamedStep(withReadableDetails(stored, mayRead));
    return finding.delivery && !mayRead({})
      ? withoutDeliveryMessage(finding)
      : finding;
  });
  // A notice, such as a stuck delivery, can give the step without deciding the verdict.
  const source = findings.find(
    ({ causeId }, index) =>
      causeId && readiness.findings[index].next === readiness.next,
  );
  const deciding =
    findings.find(({ isDeciding, causeId }) => isDeciding && causeId) ?? source;
  return { ...readiness, findings, ...(deciding && nextStepOf(deciding)) };
}

export function apiForReader(
  api: Api,
  mayReadOn: (estate: string) => MayReadDetail = () => () => true,
): Api {
  const estates = Object.entries(api.estates).map(
    ([estate, readiness]) =>
      [estate, readinessForReader(readiness, mayReadOn(estate))] as const,
  );
  return { ...api, estates: Object.fromEntries(estates) };
}
