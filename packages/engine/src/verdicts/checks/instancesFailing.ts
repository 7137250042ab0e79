import {
  countOf,
  nextStep,
  REQUESTERS,
  type Finding,
  type Instance,
  type NextStep,
} from 'backstage-plugin-api-readiness-common/internal';
import { asClause } from '../../util/strings/phrases';
import { groupEvidence } from '../details';
import { describeCause, type FailureGroup } from '../failuresByCause';
import type { Check, CheckContext } from '../types';
import { commonFailure, provisioningNote } from './commonCause';

const NEWEST = 3;
/** One in five. Kept as a divisor, so that the threshold is exact. */
const ONE_IN = 5;

function describe(bad: Instance[], settled: number): string {
  const silent = bad.filter(({ state }) => state === 'silent').length;
  const be = bad.length === 1 ? 'is' : 'are';
  const subject =
    settled === 1
      ? 'Its only instance'
      : `${bad.length} of ${countOf(settled, 'instance')}`;
  if (silent === bad.length)
    return `${subject} ${bad.length === 1 ? 'has' : 'have'} no current status`;
  return `${subject} ${be} failing${silent > 0 ? ' or without status' : ''}`;
}

/** The largest group's cause leads, if it is recognised. */
function findingFor(
  groups: FailureGroup[],
  lead: string,
  fallback: NextStep,
  context: CheckContext,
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

const isRequesters = ({ cause }: FailureGroup) => cause?.actor === 'requester';

const OPEN_YOURS = nextStep(
  REQUESTERS,
  'open your instance to see its root cause. Most others work.',
);

export const instancesFailing: Check = context => {
  const { instances, failures, team } = context;
  const groups = failures.filter(group => !isRequesters(group));
  if (groups.length === 0 || commonFailure(context)) return [];
  const bad = instancesIn(groups);
  const settled = bad.length + instances.counts.healthy;
  const isCommon = bad.length * ONE_IN >= settled;
  // Creation times are in whole seconds. In a tie the healthy instance counts as newer, so that the verdict does not
  // depend on list order.
  const third = bad
    .map(({ createdAt = '' }) => createdAt)
    .sort()
    .at(-NEWEST);
  const isNew =
    !isCommon && third !== undefined && !instances.hasHealthySince(third);
  const degrades = isCommon || isNew;
  const lead = `${describe(bad, settled)}${isNew ? ', among them the three newest' : ''}${provisioningNote(context)}`;
  const fallback = degrades
    ? nextStep(
        team,
        'open the instances, and start from the root cause of each.',
      )
    : OPEN_YOURS;
  return [
    {
      effect: degrades ? 'degrades' : 'notice',
      ...findingFor(groups, lead, fallback, context),
    },
  ];
};

/** A mistake in a request says nothing of the API. */
export const requestsFailing: Check = context => {
  const groups = context.failures.filter(isRequesters);
  if (groups.length === 0) return [];
  const lead = countOf(
    instancesIn(groups).length,
    'instance fails for a mistake in its request',
    'instances fail for mistakes in their requests',
  );
  return [
    { effect: 'notice', ...findingFor(groups, lead, OPEN_YOURS, context) },
  ];
};
