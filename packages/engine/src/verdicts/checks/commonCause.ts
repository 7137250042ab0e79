import { listOf } from '../../util/strings/phrases';
import { groupEvidence } from '../details';
import { describeCause, isShared, type FailureGroup } from '../failuresByCause';
import type { RulingCheck, RulingContext } from '../types';

/** Crossplane's prefix for an error in changing a resource that exists. A new request changes none. */
const ON_UPDATE = /^(?:async )?(?:update|delete) failed: /;

export const isRequesters = ({ cause }: FailureGroup): boolean =>
  cause?.actor === 'requester';

/** The failures that a new request could meet: not those of a request's own making, or of an older revision. */
export function currentFailures({
  failures,
  revisions,
}: RulingContext): FailureGroup[] {
  return failures
    .filter(group => !isRequesters(group))
    .map(group => ({
      ...group,
      evidence: group.evidence.filter(({ instance }) =>
        revisions.isCurrent(instance),
      ),
    }))
    .filter(({ evidence }) => evidence.length > 0)
    .sort((a, b) => b.evidence.length - a.evidence.length);
}

/** Nothing works, and most instances fail alike, so a new request would too. One failure alone may be that request's own. */
export function commonFailure(
  context: RulingContext,
): Required<FailureGroup> | undefined {
  const groups = currentFailures(context);
  const { cause, evidence = [] } = groups.at(0) ?? {};
  const failing = groups.reduce((sum, group) => sum + group.evidence.length, 0);
  const isCommon =
    context.revisions.provenBy + context.instances.counts.unknown === 0 &&
    evidence.length >= Math.max(2, failing / 2) &&
    !evidence.every(({ error = '' }) => ON_UPDATE.test(error));
  return cause && isShared(cause) && isCommon
    ? { cause: { ...cause, actor: cause.actor ?? 'platform' }, evidence }
    : undefined;
}

/** Which revision fails, where some instances are held at an older one. */
export const onLatestRevision = ({
  revisions: { latest },
}: RulingContext): string => (latest.length > 0 ? ` on ${listOf(latest)}` : '');

/** Instances that are still on their way are not counted for or against an API, so a message says how many there are. */
export function provisioningNote({ instances }: RulingContext): string {
  const progressing = instances.counts.progressing - instances.settling.size;
  return progressing > 0 ? ` (${progressing} more still provisioning)` : '';
}

export const commonCause: RulingCheck = context => {
  const failure = commonFailure(context);
  if (!failure) return [];
  const { cause, evidence } = failure;
  const isAll = currentFailures(context).length === 1;
  const all = evidence.length === 2 ? 'Both' : `All ${evidence.length}`;
  const subject = isAll
    ? `${all} instances${onLatestRevision(context)} fail`
    : `No instance${onLatestRevision(context)} works, and ${evidence.length} fail`;
  return [
    {
      code: 'common-cause',
      effect: 'blocks',
      message: `${subject} for one reason${provisioningNote(context)}. ${cause.general.summary}`,
      ...describeCause(cause, context),
      ...groupEvidence(evidence, context.causes),
    },
  ];
};
