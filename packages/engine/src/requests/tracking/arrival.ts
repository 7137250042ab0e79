import {
  isStuck,
  nextStep,
  nextStepOf,
  ownerParty,
  type RequestProgress,
} from 'backstage-plugin-api-readiness-common/internal';
import {
  folderHolds,
  folderOf,
} from '../../ecosystems/delivery/repositoryDeliveries';
import {
  deliveryStep,
  describeDelivery,
} from '../../ecosystems/delivery/wording';
import { readinessOn } from '../../verdicts/report';
import { hasLasted } from '../../verdicts/trees/judgeTree';
import type { RequestFacts, RequestRecord } from './types';

/** The team that runs the estate's GitOps tool. */
const PLATFORM_TEAM = ownerParty(undefined);

/** Longer than the GitOps tools' usual intervals. */
const DELIVERY_TIME = 15 * 60_000;

/** Why the request's state cannot be read from the estate now. Undefined if it can. */
export function whyUnseen(
  { api, estate: name, kind, requestedAt, pullRequest }: RequestRecord,
  { estate }: RequestFacts,
): RequestProgress | undefined {
  const unknown = (why: string) => ({
    stage: 'unknown' as const,
    message: `The request's state on ${name} is not known. ${why}`,
  });
  if (!estate) return unknown('That estate is no longer configured.');
  const { assessment, error, source } = estate;
  const readiness = readinessOn(estate, api);
  if (assessment && !error && !assessment.apis[api])
    return unknown(`${kind} is not among the APIs that are read there.`);
  // An API has no counts, not even zeros, while its objects cannot be listed.
  if (Object.keys(readiness.instances).length === 0) {
    const finding = readiness.findings.find(f => f.code === 'unreadable');
    return {
      ...unknown(finding?.message ?? readiness.reason),
      ...(finding && nextStepOf(finding)),
    };
  }
  const isOlder =
    Date.parse(assessment?.observedAt ?? '') <
    Date.parse(pullRequest?.mergedAt ?? requestedAt);
  return source === 'snapshot' && isOlder
    ? {
        ...unknown("That estate's snapshot is older than the request."),
        ...nextStep('Portal operator', 'take a new snapshot.'),
      }
    : undefined;
}

const appliedFolder = ({ file }: RequestRecord, { estate }: RequestFacts) =>
  folderOf(estate?.assessment?.requestDeliveries, file);

/** The kustomization that leaves out the request's file, if any. */
function omittedBy(
  request: RequestRecord,
  facts: RequestFacts,
): string | undefined {
  const top = appliedFolder(request, facts)?.path ?? facts.folder ?? '';
  const built = (request.kustomizations ?? []).filter(({ path }) =>
    folderHolds(top, path),
  );
  return built[built.findLastIndex(({ includesFile }) => includesFile) + 1]
    ?.path;
}

/**
 * Whether the GitOps tool has applied the merge commit. This is the only sign of an edit that changes no
 * generation, such as an edit of labels.
 */
function isMergeApplied(request: RequestRecord, facts: RequestFacts): boolean {
  const { state, revision } = appliedFolder(request, facts)?.delivery ?? {};
  const commit = /[0-9a-f]{7,}$/.exec(revision ?? '')?.[0];
  return (
    state === 'applied' &&
    commit !== undefined &&
    request.host?.mergeCommit?.startsWith(commit) === true &&
    !omittedBy(request, facts)
  );
}

export function hasArrived(
  request: RequestRecord,
  facts: RequestFacts,
): boolean {
  const { instance } = facts;
  const { operation, before } = request;
  if (operation === 'delete') return !instance || instance.state === 'deleting';
  if (!instance) return false;
  return (
    !before ||
    instance.id !== (before.id ?? instance.id) ||
    (instance.generation ?? 0) > (before.generation ?? Infinity) ||
    isMergeApplied(request, facts)
  );
}

/** Explains why a merged request has not reached the estate. */
export function whyNotArrived(
  request: RequestRecord,
  facts: RequestFacts,
): RequestProgress {
  const { estate, file, operation, pullRequest } = request;
  const lead =
    operation === 'delete'
      ? `The pull request has merged, but the object is still on ${estate}.`
      : `The pull request has merged, but the change has not reached ${estate}.`;
  const stuck = (why: string, action: string): RequestProgress => ({
    stage: 'stuck',
    message: `${lead} ${why}`,
    ...nextStep(PLATFORM_TEAM, action),
  });

  const kustomization = omittedBy(request, facts);
  if (kustomization)
    return stuck(
      `At the merge, \`${kustomization}\` did not include the request's file.`,
      `list \`${file}\`, or its folder, in the resources of \`${kustomization}\`.`,
    );

  const folder = appliedFolder(request, facts);
  if (folder?.delivery && folder.delivery.state !== 'applied') {
    const { message: error, ...delivery } = folder.delivery;
    return {
      stage: isStuck(delivery) ? 'stuck' : 'merged',
      message: `${lead} ${describeDelivery(delivery)}.`,

      ...deliveryStep(delivery, PLATFORM_TEAM, 'the change'),
      delivery,
      details: error ? { error } : undefined,
    };
  }

  const isLate = hasLasted(pullRequest?.mergedAt, DELIVERY_TIME, facts.now);
  if (!folder && facts.estate?.assessment?.requestDeliveries?.isComplete)
    return {
      ...stuck(
        `No GitOps object there applies a folder that holds \`${file}\`.`,
        `have a GitOps object on ${estate} apply that folder.`,
      ),
      // Not stuck yet: a kustomization in another folder, or a tool on another cluster, may still apply the file.
      ...(!isLate && { stage: 'merged' }),
    };
  if (!isLate)
    return {
      stage: 'merged',
      message: `The pull request has merged. The change has not reached ${estate} yet.`,
      ...nextStep('No action yet', 'wait for it to be applied.'),
    };
  return {
    stage: 'merged',
    message: `${lead} ${
      folder?.delivery
        ? `${describeDelivery(folder.delivery)}, so the cause is not known.`
        : "Which tool applies the request's file is not known."
    }`,
    ...nextStep(
      PLATFORM_TEAM,
      operation === 'delete'
        ? `check that the tool that applied \`${file}\` prunes removed objects.`
        : `check what applies \`${file}\` to ${estate}.`,
    ),
  };
}
