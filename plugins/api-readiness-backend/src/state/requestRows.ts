import { isMergedCreate, type RequestRecord } from 'api-readiness-engine';
import type { PullRequestRecord } from './PullRequestStore';

export interface RequestRow {
  id: string;
  requester: string;
  estate: string;
  api: string;
  namespace: string;
  name: string;
  requested_at: string;
  is_followed: boolean;
  due_at: number;
  wait: number;
  made: string | null;
  pull_request: string | null;
  body: string;
}

export interface StoredRequest {
  /** Includes the state from its pull request's row. */
  request: RequestRecord;
  pullRequest?: PullRequestRecord;
  row: RequestRow;
}

export const TARGET = ['estate', 'api', 'namespace', 'name'];
/** The value of the `made` column until the instance arrives. */
export const AWAITED = '*';

export const targetOf = ({
  estate,
  api,
  namespace = '',
  name,
}: RequestRecord) => ({
  estate,
  api,
  namespace,
  name,
});

export function columnsOf(request: RequestRecord) {
  const { pullRequest: _, host: __, ...body } = request;
  return {
    is_followed:
      !request.isGone &&
      !request.isSuperseded &&
      !request.told?.includes('ready'),
    made: request.made ?? (isMergedCreate(request) ? AWAITED : null),
    body: JSON.stringify(body),
  };
}

export function withPullRequest(
  request: RequestRecord,
  record?: PullRequestRecord,
): RequestRecord {
  if (!record) return request;
  const {
    state,
    url = '',
    number = 0,
    mergedAt,
    mergeCommit,
    hasConflict,
    error,
  } = record;
  return state === 'intended' || state === 'abandoned'
    ? {
        ...request,
        host: { error, intent: state === 'intended' ? 'pending' : state },
      }
    : {
        ...request,
        pullRequest: { url, number, state, mergedAt },
        host: { mergeCommit, hasConflict, error },
      };
}
