import {
  isStuck,
  nextStep,
  nextStepOf,
  ownerParty,
  type RequestProgress,
} from 'backstage-plugin-api-readiness-common/internal';
import { readinessOn } from '../../verdicts/report';
import {
  folderHolds,
  folderOf,
} from '../../ecosystems/delivery/repositoryDeliveries';
import {
  deliveryStep,
  describeDelivery,
} from '../../ecosystems/delivery/wording';
import { hasLasted } from '../../verdicts/trees/judgeTree';
import type { RequestFacts, RequestRecord } from './types';

/** Who runs the estate's GitOps tool. */
const PLATFORM_TEAM = ownerParty(undefined);

/** Longer than the GitOps tools' usual intervals. */
const DELIVERY_TIME = 15 * 60_000;

/** Why the estate says nothing of this request now, if it does not. */
export function whyUnseen(
  { api, estate: name, kind, requestedAt, pullRequest }: RequestRecord,
  { estate }: RequestFacts,
): RequestProgress | undefined {
  const unknown = (why: string) => ({
    stage: 'unknown' as const,
    message: `Its state on ${name} is not known. ${why}`,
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

/** The kustomization that keeps the file out of what is applied. */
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

/** An edit of labels alone moves no generation, so only its delivery can show that it arrived. */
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

/** Of a request that has merged, and has not arrived. */
export function whyNotArrived(
  request: RequestRecord,
  facts: RequestFacts,
): RequestProgress {
  const { estate, file, operation, pullRequest } = request;
  const lead =
    operation === 'delete'
      ? `It has merged, but the object is still on ${estate}.`
      : `It has merged, but has not arrived on ${estate}.`;
  const stuck = (why: string, action: string): RequestProgress => ({
    stage: 'stuck',
    message: `${lead} ${why}`,
    ...nextStep(PLATFORM_TEAM, action),
  });

  const kustomization = omittedBy(request, facts);
  if (kustomization)
    return stuck(
      `When it merged, \`${kustomization}\` did not include its file.`,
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
      // A kustomization in another folder, or a tool on another cluster, may yet bring it.
      ...(!isLate && { stage: 'merged' }),
    };
  if (!isLate)
    return {
      stage: 'merged',
      message: `It has merged, and has yet to reach ${estate}.`,
      ...nextStep('No action yet', 'wait for it to be applied.'),
    };
  return {
    stage: 'merged',
    message: `${lead} ${
      folder?.delivery
        ? `${describeDelivery(folder.delivery)}, so the cause is not known.`
        : 'What applies its file is not known.'
    }`,
    ...nextStep(
      PLATFORM_TEAM,
      operation === 'delete'
        ? `check that what applied \`${file}\` prunes removed objects.`
        : `check what applies \`${file}\` to ${estate}.`,
    ),
  };
}
