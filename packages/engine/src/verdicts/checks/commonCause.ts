import { groupEvidence } from '../details';
import { describeCause, isShared, type FailureGroup } from '../failuresByCause';
import type { Check, CheckContext } from '../types';

/** A new request would fail as the others do. One failure alone may be that request's own. */
export function commonFailure({
  failures,
  instances,
}: CheckContext): Required<FailureGroup> | undefined {
  const { healthy, unknown } = instances.counts;
  if (failures.length !== 1 || healthy + unknown > 0) return undefined;
  const [{ cause, evidence }] = failures;
  return cause?.actor === 'platform' && isShared(cause) && evidence.length >= 2
    ? { cause, evidence }
    : undefined;
}

/** Instances that are still on their way are not counted for or against an API, so a message says how many there are. */
export function provisioningNote({ instances }: CheckContext): string {
  const { progressing } = instances.counts;
  return progressing > 0 ? ` (${progressing} more still provisioning)` : '';
}

export const commonCause: Check = context => {
  const failure = commonFailure(context);
  if (!failure) return [];
  const { cause, evidence } = failure;
  const subject = evidence.length === 2 ? 'Both' : `All ${evidence.length}`;
  return [
    {
      code: 'common-cause',
      effect: 'blocks',
      message: `${subject} instances fail for one reason${provisioningNote(context)}. ${cause.general.summary}`,
      ...describeCause(cause, context),
      ...groupEvidence(evidence, context.causes),
    },
  ];
};
