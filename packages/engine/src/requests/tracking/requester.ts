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

/** Its file is in Git, and its instance has yet to arrive. */
export const isMergedCreate = (request: RequestRecord): boolean =>
  isFirstCreate(request) &&
  request.pullRequest?.state === 'merged' &&
  !request.arrivedAt;

/** Whether somebody else was also waiting for an instance of this name. A request without a pull request cannot then be told to have made it. */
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

/** For an instance that has just arrived. */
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
