import {
  countOf,
  nextStep,
  REQUESTERS,
  type Finding,
  type Instance,
  type NextStep,
} from 'backstage-plugin-api-readiness-common/internal';
import { unique } from '../../util/json/values';
import { asClause } from '../../util/strings/phrases';
import { groupEvidence } from '../details';
import { describeCause, isShared, type FailureGroup } from '../failuresByCause';
import type { RulingCheck, RulingContext } from '../types';
import {
  commonFailure,
  currentFailures,
  isRequesters,
  onLatestRevision,
  provisioningNote,
} from './commonCause';

const NEWEST = 3;
/** One in five. Kept as a divisor, so that the threshold is exact. */
const ONE_IN = 5;

function describe(
  bad: Instance[],
  settled: number,
  context: RulingContext,
): string {
  const all = Object.values(context.instances.counts).reduce((a, b) => a + b);
  const one = all === 1 ? 'Its only instance' : 'One instance';
  const silent = bad.filter(({ state }) => state === 'silent').length;
  const be = bad.length === 1 ? 'is' : 'are';
  const subject =
    (settled === 1 ? one : `${bad.length} of ${countOf(settled, 'instance')}`) +
    onLatestRevision(context);
  if (silent === bad.length)
    return `${subject} ${bad.length === 1 ? 'has' : 'have'} no current status`;
  return `${subject} ${be} failing${silent > 0 ? ' or without status' : ''}`;
}

/** The largest group's cause leads, if it is recognised. */
function findingFor(
  groups: FailureGroup[],
  lead: string,
  fallback: NextStep,
  context: RulingContext,
): Omit<Finding, 'effect'> {
  const [{ cause, evidence }] = groups;
  const share = groups.length > 1 ? `For ${evidence.length} of them: ` : '';
  const summary =
    cause &&
    (share ? share + asClause(cause.general.summary) : cause.general.summary);
  return {
    code: 'instances-failing',
    message: summary ? `${lead}. ${summary}` : `${lead}.`,
    ...(cause
      ? describeCause(cause, context)
      : { ...fallback, actor: undefined }),
    ...groupEvidence(
      groups.flatMap(group => group.evidence),
      context.causes,
    ),
  };
}

const instancesIn = (groups: FailureGroup[]) =>
  groups.flatMap(({ evidence }) => evidence.map(({ instance }) => instance));

const OPEN_YOURS = nextStep(REQUESTERS, 'read the error of your instance.');

/** A provider looks at a healthy resource only every few minutes, so an older instance's health says little. */
function isMetByNewRequests(
  { cause, evidence }: FailureGroup,
  { instances }: RulingContext,
): boolean {
  const newest =
    evidence
      .map(({ instance }) => instance.createdAt ?? '')
      .sort()
      .at(-1) ?? '';
  return (
    cause !== undefined &&
    isShared(cause) &&
    (cause.actor !== undefined || cause.id === 'network') &&
    !instances.hasProofSince(newest)
  );
}

export const instancesFailing: RulingCheck = context => {
  const { instances, revisions, team } = context;
  const common = commonFailure(context);
  const groups = currentFailures(context).filter(
    ({ cause }) => !common || cause?.key !== common.cause.key,
  );
  if (groups.length === 0) return [];
  const bad = instancesIn(groups);
  if (common) {
    const lead = countOf(
      bad.length,
      'more instance fails in another way',
      'more instances fail in other ways',
    );
    return [
      { effect: 'notice', ...findingFor(groups, lead, OPEN_YOURS, context) },
    ];
  }

  const settled = bad.length + revisions.provenBy;
  const isCommon = bad.length * ONE_IN >= settled;
  // Creation times are in whole seconds. In a tie the healthy instance counts as newer, so that the verdict does not
  // depend on list order.
  const third = bad
    .map(({ createdAt = '' }) => createdAt)
    .sort()
    .at(-NEWEST);
  const areNewest = third !== undefined && !instances.hasProofSince(third);
  const ahead = groups.find(group => isMetByNewRequests(group, context));
  const degrades = isCommon || areNewest || ahead !== undefined;
  const newest = areNewest
    ? ', among them the three newest'
    : ', and no newer one is healthy';
  const lead = `${describe(bad, settled, context)}${degrades && !isCommon ? newest : ''}${provisioningNote(context)}`;
  const isSilent = groups[0].evidence[0].instance.state === 'silent';
  const fallback = nextStep(
    team,
    isSilent
      ? 'check that the controller is running, and that it may write their status.'
      : "follow the known defect's step.",
  );
  const ordered = ahead && !isCommon ? unique([ahead, ...groups]) : groups;
  return [
    {
      effect: degrades ? 'degrades' : 'notice',
      ...findingFor(ordered, lead, fallback, context),
    },
  ];
};

/** A new request would get the latest revision, so these say nothing of it. */
export const outdatedFailing: RulingCheck = context => {
  const evidence = context.failures
    .filter(group => !isRequesters(group))
    .flatMap(group => group.evidence)
    .filter(({ instance }) => !context.revisions.isCurrent(instance));
  if (evidence.length === 0) return [];
  const lead = `${countOf(evidence.length, 'instance fails', 'instances fail')} on a Composition or revision that a new request would not get`;
  const step = nextStep(
    REQUESTERS,
    'read the error of your instance, and consider moving it to the current one.',
  );
  return [
    { effect: 'notice', ...findingFor([{ evidence }], lead, step, context) },
  ];
};

/** A mistake in a request says nothing of the API. */
export const requestsFailing: RulingCheck = context => {
  const groups = context.failures.filter(isRequesters);
  if (groups.length === 0) return [];
  const lead = countOf(
    instancesIn(groups).length,
    'instance has a problem that its requester can fix',
    'instances have problems that their requesters can fix',
  );
  return [
    { effect: 'notice', ...findingFor(groups, lead, OPEN_YOURS, context) },
  ];
};
