import {
  ACTOR_LABELS,
  nextStep,
  ownerParty,
  provisioningSince,
  type Instance,
  type RequestProgress,
} from 'backstage-plugin-api-readiness-common/internal';
import { asClause } from '../util/strings/phrases';
import { DEFAULT_GRACE_MINUTES, hasLasted } from '../verdicts/trees/judgeTree';
import { hasArrived, whyUnseen } from './tracking/arrival';
import { whyNotArrived } from './tracking/delay';
import { isMadeBy } from './tracking/requester';
import type { RequestFacts, RequestRecord } from './tracking/types';

const MINUTE = 60_000;
/** How long controllers get to react to an edit, before existing errors count as the edit's outcome. */
const SETTLE_TIME = 2 * MINUTE;

const WAIT = nextStep('No action yet', 'wait for the controller to finish.');

function failure(
  { estate }: RequestRecord,
  { nodes, cause = 0 }: Instance,
  { diagnosis, owner }: RequestFacts,
): RequestProgress {
  const actor = diagnosis?.actor ?? 'platform';
  return {
    stage: 'failing',
    message: `It is failing on ${estate}.`,
    ...nextStep(
      actor === 'platform'
        ? ownerParty(owner)
        : { actor, label: ACTOR_LABELS[actor] },
      diagnosis
        ? asClause(diagnosis.fix)
        : `find out why its ${nodes[cause].kind} is not ready.`,
    ),
    details: { cause: nodes[cause], summary: diagnosis?.summary },
  };
}

/** Why an object's status does not yet show the outcome of an edit. Undefined once it does. */
function whyUnsettled(
  { before, arrivedAt, wasUnready }: RequestRecord,
  { id, state, generation = 0, statusGeneration }: Instance,
  now: number,
): RequestProgress | undefined {
  if (id !== before?.id) return undefined;
  const arrived = (why: string): RequestProgress => ({
    stage: 'arrived',
    message: `Applied. ${why}`,
    ...WAIT,
  });
  const isSettled = hasLasted(arrivedAt, SETTLE_TIME, now);
  const isGraceOver = hasLasted(arrivedAt, DEFAULT_GRACE_MINUTES * MINUTE, now);
  const isOld = (statusGeneration ?? generation) < generation;
  if (
    isOld &&
    (state === 'healthy' ||
      state === 'progressing' ||
      (state === 'silent' && !isGraceOver))
  )
    return arrived('The status still describes the previous generation.');
  if (state === 'failing' || state === 'silent')
    return isSettled
      ? undefined
      : arrived(
          'It is too soon to tell whether the errors are from before this change.',
        );
  if (state !== 'healthy') return undefined;
  // The GitOps object's update may be seen just before the update of the object that it applied.
  if (generation === before.generation)
    return isSettled ? undefined : arrived('The spec did not change.');
  if (statusGeneration !== undefined || wasUnready) return undefined;
  return {
    ...arrived(
      'The instance is ready, but reports no observedGeneration, so whether the change took effect is not known.',
    ),
    ...nextStep(ACTOR_LABELS.requester, 'check that the change took effect.'),
  };
}

function onEstate(
  request: RequestRecord,
  instance: Instance,
  facts: RequestFacts,
): RequestProgress {
  const { estate } = request;
  const { state, nodes, cause, outputs } = instance;
  if (state === 'deleting' || request.operation === 'delete')
    return {
      stage: 'deleting',
      message: `It is being deleted from ${estate}.`,
      details: nodes[0].message ? { cause: nodes[0] } : undefined,
    };
  const unsettled = whyUnsettled(request, instance, facts.now);
  if (unsettled) return unsettled;
  const details = cause === undefined ? undefined : { cause: nodes[cause] };
  switch (state) {
    case 'healthy':
      return {
        stage: 'ready',
        message: `It is ready on ${estate}.`,
        ...(outputs && { details: { outputs } }),
      };
    case 'failing':
    case 'silent':
      return failure(request, instance, facts);
    case 'progressing':
      return {
        stage: 'progressing',
        message: `Applied on ${estate}, but not ready yet.`,
        ...WAIT,
        provisioningSince: provisioningSince(instance),
        details,
      };
    default:
      return {
        stage: 'arrived',
        message: `Applied on ${estate}. ${state === 'paused' ? 'The instance is paused.' : 'Whether the instance is ready is not known.'}`,
        details,
      };
  }
}

function beforeMerge({
  pullRequest,
  host,
  arrivedAt,
}: RequestRecord): RequestProgress | undefined {
  if (host?.intent === 'pending')
    return {
      stage: 'unconfirmed',
      message: 'The Git host has not confirmed the pull request.',
      ...nextStep(
        'No action yet',
        'the portal is looking for the pull request, and will finish opening it if needed.',
      ),
      details: host.error ? { error: host.error } : undefined,
    };
  if (host?.intent === 'abandoned')
    return {
      stage: 'not-opened',
      message: 'The portal was interrupted, and opened no pull request.',
      actor: 'requester',
      ...nextStep(ACTOR_LABELS.requester, 'send the request again.'),
    };
  if (pullRequest?.state === 'closed')
    return {
      stage: 'closed',
      message: 'Its pull request was closed without being merged.',
    };
  if (pullRequest?.state !== 'open' || arrivedAt) return undefined;
  if (host?.hasConflict && !host.error)
    return {
      stage: 'conflict',
      message:
        'Its pull request conflicts with a later change, and the portal cannot rebase it.',
      actor: 'requester',
      ...nextStep(
        ACTOR_LABELS.requester,
        'send the request again, or resolve the conflict in the pull request.',
      ),
    };
  return host?.error
    ? {
        stage: 'unknown',
        message:
          'The Git host cannot be read, so whether the pull request has merged is not known.',
        ...nextStep(
          'Portal operator',
          "if this lasts, check the integration's token.",
        ),
        details: { error: host.error },
      }
    : {
        stage: 'open',
        message: 'Its pull request is open.',
        ...nextStep('Reviewers', 'review and merge it.'),
      };
}

/** Records on a request what the estate shows now and may not show later, such as the arrival time. */
export function noteSighting(
  request: RequestRecord,
  facts: RequestFacts,
): RequestRecord {
  const { instance, now } = facts;
  const { pullRequest, host, operation, before } = request;
  // If the Git host is unreadable, a created or deleted object implies a merge. A new generation could be anyone's edit.
  const mayHaveMerged =
    (!pullRequest && !host?.intent) ||
    pullRequest?.state === 'merged' ||
    (pullRequest?.state === 'open' &&
      host?.error !== undefined &&
      instance?.id !== before?.id);
  if (!mayHaveMerged || request.isSuperseded || whyUnseen(request, facts))
    return request;
  if (!request.arrivedAt && !hasArrived(request, facts)) return request;
  const isUnready = ['not-ready', 'error'].includes(
    instance?.nodes[0].state ?? '',
  );
  return {
    ...request,
    arrivedAt: request.arrivedAt ?? new Date(now).toISOString(),
    ...(isUnready && { wasUnready: true }),
    ...(!request.arrivedAt &&
      instance &&
      isMadeBy(request, instance, now) && { made: instance.createdAt ?? '' }),
    ...(operation === 'delete' &&
      (!instance || instance.state !== 'deleting') && { isGone: true }),
  };
}

/** A request's stage and next step. Pass the request through `noteSighting` first. */
export function progressOf(
  request: RequestRecord,
  facts: RequestFacts,
): RequestProgress {
  const { estate, arrivedAt, pullRequest, operation } = request;
  const gone: RequestProgress = {
    stage: 'gone',
    message: `It is gone from ${estate}.`,
  };
  if (request.isGone) return gone;
  if (request.isSuperseded)
    return {
      stage: 'superseded',
      message: 'A later request for the same object has replaced this one.',
    };
  const early = beforeMerge(request) ?? whyUnseen(request, facts);
  if (early) return early;
  if (arrivedAt)
    return facts.instance ? onEstate(request, facts.instance, facts) : gone;
  if (pullRequest) return whyNotArrived(request, facts);
  return {
    stage: 'awaited',
    message: `This request has not reached ${estate}, and the portal knows of no pull request for it.`,
    actor: 'requester',
    ...nextStep(
      ACTOR_LABELS.requester,
      `apply ${operation === 'delete' ? 'the removal' : 'the manifest'} to ${estate}, if you have not already.`,
    ),
  };
}

/** For a user without the details permission. Also replaces a failure's next step, which may quote the error. */
export function withoutDetails<T extends RequestProgress>(progress: T): T {
  const { details, stage, step } = progress;
  if (!details) return progress;
  return {
    ...progress,
    details: undefined,
    detailsWithheld: true,
    ...(stage === 'failing' &&
      step &&
      nextStep(step.who, "fix the cause given in the instance's error.")),
  };
}
