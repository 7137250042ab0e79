// Whether a request makes its sender the instance's requester, who may then see, edit and delete it.
import type { Instance } from 'backstage-plugin-api-readiness-common';
import type { RequestRecord } from './types';

const CLOCK_SLACK = 5 * 60_000;
const MAX_WAIT_WITHOUT_PULL_REQUEST = 7 * 24 * 60 * 60_000;

const isFirstCreate = ({
  operation,
  before,
  isDuplicate,
  isSuperseded,
}: RequestRecord) =>
  operation === 'create' && !before && !isDuplicate && !isSuperseded;

/** A create whose pull request has merged, but whose instance has not appeared yet. */
export const isMergedCreate = (request: RequestRecord): boolean =>
  isFirstCreate(request) &&
  request.pullRequest?.state === 'merged' &&
  !request.arrivedAt;

/**
 * Whether another user was also waiting for an instance of this name. If so, a request without a pull request is
 * not credited with creating it.
 */
export const isContested = (
  { requester, requestedAt }: RequestRecord,
  others: RequestRecord[],
): boolean =>
  others.some(
    other =>
      other.requester !== requester &&
      other.operation === 'create' &&
      other.pullRequest?.state !== 'closed' &&
      !other.isSuperseded &&
      (other.arrivedAt ?? requestedAt) >= requestedAt,
  );

/** Whether this request created an instance that has just appeared. */
export function isMadeBy(
  request: RequestRecord,
  { createdAt }: Instance,
  now: number,
): boolean {
  if (request.pullRequest) return isMergedCreate(request);
  // Only the name ties a downloaded manifest to the instance, so the times must fit too.
  const requestedAt = Date.parse(request.requestedAt);
  return (
    isFirstCreate(request) &&
    now - requestedAt < MAX_WAIT_WITHOUT_PULL_REQUEST &&
    !(Date.parse(createdAt ?? '') < requestedAt - CLOCK_SLACK)
  );
}
