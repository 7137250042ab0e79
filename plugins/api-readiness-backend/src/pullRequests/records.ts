import type { PullRequest } from '../hosts/hostApi';
import {
  MAX_POLL_INTERVAL,
  type PullRequestRecord,
} from '../state/PullRequestStore';

/** The record, updated with the pull request's state on the host. */
export function withAnswer(
  record: PullRequestRecord,
  answer: PullRequest,
  now: Date,
): PullRequestRecord {
  const {
    url,
    number,
    branch,
    state,
    hasConflict,
    mergedAt,
    mergeCommit,
    etag,
  } = answer;
  return {
    ...record,
    url,
    number,
    branch,
    state,
    hasConflict:
      (state === 'open' && (hasConflict ?? record.hasConflict)) || undefined,
    mergeCommit,
    etag,
    mergedAt: state === 'merged' ? (mergedAt ?? now.toISOString()) : undefined,
    closedAt:
      state === 'closed' ? (record.closedAt ?? now.toISOString()) : undefined,
    description: undefined,
    error: undefined,
  };
}

const MAX_WHILE_OPEN = 5 * 60_000;

/** When to poll a pull request next, or null for never. Older pull requests are polled less often. */
export function nextPoll(
  { state, requestedAt, closedAt }: PullRequestRecord,
  now: number,
): number | null {
  if (state === 'merged' || state === 'abandoned') return null;
  const age = Math.max(0, now - Date.parse(closedAt ?? requestedAt)) || 0;
  // A closed pull request is still polled, because it may be reopened.
  return (
    now +
    Math.min(
      Math.floor(age / 30),
      state === 'closed' ? MAX_POLL_INTERVAL : MAX_WHILE_OPEN,
    )
  );
}
