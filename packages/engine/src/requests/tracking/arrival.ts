import {
  nextStep,
  nextStepOf,
  type RequestProgress,
} from 'backstage-plugin-api-readiness-common/internal';
import { folderHolds, skippedBy } from '../../ecosystems/delivery/folders';
import { folderOf } from '../../ecosystems/delivery/repositoryDeliveries';
import { readinessOn } from '../../verdicts/report';
import type { RequestFacts, RequestRecord } from './types';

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

export const appliedFolder = (
  { file }: RequestRecord,
  { estate }: RequestFacts,
) => folderOf(estate?.assessment?.requestDeliveries, file);

/** The kustomization that leaves out the request's file, if any. */
export function omittedBy(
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
  const folder = appliedFolder(request, facts);
  if (!folder || skippedBy(folder, request.file)) return false;
  const { state, revision } = folder.delivery ?? {};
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
