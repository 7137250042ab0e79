// Why a merged request has not reached its estate.
import {
  ACTOR_LABELS,
  deliveryObjectName,
  isStuck,
  nextStep,
  type Delivery,
  type RequestProgress,
} from 'backstage-plugin-api-readiness-common/internal';
import {
  predatesMerge,
  ROLLOUT_LIMIT,
} from '../../ecosystems/delivery/judgeDelivery';
import { possibleDeliveriesOf } from '../../ecosystems/delivery/repositoryDeliveries';
import {
  commandFor,
  deliveryStep,
  describeDelivery,
  describeUnseen,
} from '../../ecosystems/delivery/wording';
import { listOf } from '../../util/strings/phrases';
import { hasLasted } from '../../verdicts/trees/judgeTree';
import { PLATFORM_TEAM, titleOf, whySkipped } from '../deliveryReasons';
import { appliedFolder, omittedBy } from './arrival';
import type { RequestFacts, RequestRecord } from './types';

/** Longer than the GitOps tools' usual intervals. */
const DELIVERY_TIME = 15 * 60_000;

/** An explanation, whose message follows the sentence that says that the change has not arrived. */
type Explain = (
  request: RequestRecord,
  facts: RequestFacts,
) => RequestProgress | undefined;

const mergedFor = (
  time: number,
  { pullRequest }: RequestRecord,
  { now }: RequestFacts,
) => hasLasted(pullRequest?.mergedAt, time, now);

const stuck = (message: string, action: string): RequestProgress => ({
  stage: 'stuck',
  message,
  ...nextStep(PLATFORM_TEAM, action),
});

/** The tool's own message is a detail, which not every user may read. */
const quoting = ({ message: error, ...delivery }: Delivery) => ({
  delivery,
  details: error ? { error } : undefined,
});

const leftOut: Explain = (request, facts) => {
  const { file } = request;
  const skipped = whySkipped(appliedFolder(request, facts), file);
  if (skipped) return stuck(skipped.why, skipped.action);
  const kustomization = omittedBy(request, facts);
  return kustomization
    ? stuck(
        `At the merge, \`${kustomization}\` did not include the request's file.`,
        `list \`${file}\`, or its folder, in the resources of \`${kustomization}\`.`,
      )
    : undefined;
};

const notPruned: Explain = (request, facts) => {
  const { delivery, keepsRemoved, unpruned } =
    appliedFolder(request, facts) ?? {};
  if (request.operation !== 'delete' || !delivery) return undefined;
  const name = deliveryObjectName(delivery);
  const left = unpruned?.find(
    link =>
      link.kind === request.kind &&
      link.namespace === request.namespace &&
      link.name === request.name &&
      request.api.endsWith(`.${link.group}`),
  );
  if (left && ['applied', 'waiting-for-sync'].includes(delivery.state)) {
    const waiting: Delivery = { ...delivery, state: 'waiting-for-prune' };
    const prune = `prune the object${commandFor(waiting, left)}`;
    return {
      ...stuck(
        `${describeDelivery(waiting)}.`,
        left.isProtected
          ? `remove the sync option Prune=false from the object, and ${prune}.`
          : `${prune}.${keepsRemoved ? ` To have every delete applied, set \`syncPolicy.automated.prune: true\` on ${name}.` : ''}`,
      ),
      ...quoting(waiting),
    };
  }
  // Flux forgets what it does not prune, so only the setting shows it.
  return keepsRemoved &&
    delivery.state === 'applied' &&
    mergedFor(DELIVERY_TIME, request, facts)
    ? stuck(
        `${titleOf(delivery)} does not prune.`,
        `delete the object by hand. To have later deletes applied, turn on pruning for ${name}.`,
      )
    : undefined;
};

const notDelivered: Explain = (request, facts) => {
  const reported = appliedFolder(request, facts)?.delivery;
  if (!reported || reported.state === 'applied') return undefined;
  if (predatesMerge(reported, request.pullRequest?.mergedAt)) return undefined;
  // The merge dates a rollout whose start the tool does not record.
  const isOverdue =
    reported.state === 'under-way' &&
    !reported.since &&
    mergedFor(ROLLOUT_LIMIT, request, facts);
  const delivery: Delivery = isOverdue
    ? { ...reported, state: 'overdue' }
    : reported;
  return {
    stage: isStuck(delivery) ? 'stuck' : 'merged',
    message: `${describeDelivery(delivery)}.`,
    ...deliveryStep(delivery, PLATFORM_TEAM, 'the change'),
    ...quoting(delivery),
  };
};

/** No GitOps object is known to apply the file. */
const notClaimed: Explain = (request, facts) => {
  if (appliedFolder(request, facts)) return undefined;
  const { estate, file } = request;
  const deliveries = facts.estate?.assessment?.requestDeliveries;
  const isLate = mergedFor(DELIVERY_TIME, request, facts);
  const possible = possibleDeliveriesOf(deliveries, file);
  const suspect = possible.find(({ delivery }) => isStuck(delivery));
  if (suspect) {
    const { delivery, doubt } = suspect;
    const step = deliveryStep(delivery, PLATFORM_TEAM, 'the change')?.step;
    return {
      stage: 'merged',
      message: `${describeDelivery(delivery)}. It may be what applies \`${file}\`, but its ${doubt} could not be matched to ${doubt === 'source' ? 'a repository' : 'an estate'}.`,
      ...nextStep(PLATFORM_TEAM, `if it does, ${step?.action}`),
      ...quoting(delivery),
    };
  }
  if (possible.length > 0 || !deliveries?.isComplete) return undefined;
  return {
    ...stuck(
      `No GitOps object there applies a folder that holds \`${file}\`.`,
      `have a GitOps object on ${estate} apply that folder.`,
    ),
    // Not stuck yet: a kustomization in another folder, or a tool on a cluster that is not read, may still apply the file.
    ...(!isLate && { stage: 'merged' }),
  };
};

function describeDoubt(request: RequestRecord, facts: RequestFacts): string {
  const { delivery } = appliedFolder(request, facts) ?? {};
  if (delivery)
    return `${describeDelivery(delivery)}, so the cause is not known.`;
  const deliveries = facts.estate?.assessment?.requestDeliveries;
  if (deliveries?.unseen?.length)
    return describeUnseen(deliveries.unseen, "the request's file");
  const names = possibleDeliveriesOf(deliveries, request.file).map(one =>
    titleOf(one.delivery),
  );
  return `Which tool applies the request's file is not known.${names.length > 0 ? ` ${listOf(names, 3)} may.` : ''}`;
}

/** Explains why a merged request has not reached the estate. */
export function whyNotArrived(
  request: RequestRecord,
  facts: RequestFacts,
): RequestProgress {
  const { estate, file, operation, isMetadataOnly } = request;
  const isLate = mergedFor(DELIVERY_TIME, request, facts);
  // Only a GitOps object's revision would show that such an edit has arrived.
  const isInvisible = isMetadataOnly && facts.instance !== undefined;
  const lead =
    operation === 'delete'
      ? `The pull request has merged, but the object is still on ${estate}.`
      : `The pull request has merged, but the change has not ${isInvisible ? 'been seen on' : 'reached'} ${estate}.`;
  for (const explain of [leftOut, notPruned, notDelivered, notClaimed]) {
    const progress = explain(request, facts);
    if (progress)
      return { ...progress, message: `${lead} ${progress.message}` };
  }
  if (isInvisible && (isLate || !appliedFolder(request, facts)?.delivery))
    return {
      stage: 'unknown',
      message: `The pull request has merged. It changes only labels or annotations, which the portal does not read, so whether it has reached ${estate} is not known.`,
      actor: 'requester',
      ...nextStep(ACTOR_LABELS.requester, `look at the object on ${estate}.`),
    };
  if (!isLate)
    return {
      stage: 'merged',
      message: `The pull request has merged. The change has not reached ${estate} yet.`,
      ...nextStep('No action yet', 'wait for it to be applied.'),
    };
  return {
    stage: 'merged',
    message: `${lead} ${describeDoubt(request, facts)}`,
    ...nextStep(
      PLATFORM_TEAM,
      operation === 'delete'
        ? `check that the tool that applied \`${file}\` prunes removed objects.`
        : `check what applies \`${file}\` to ${estate}.`,
    ),
  };
}
