import {
  MAX_POLL_INTERVAL,
  type PullRequestRecord,
} from '../state/PullRequestStore';
import type { PullRequest } from '../hosts/hostApi';

/** A record, once the host has said what became of its pull request. */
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
    hasConflict,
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

/** When to ask the host about a pull request again, if ever. An old one is asked about less often. */
export function nextPoll(
  { state, requestedAt, closedAt }: PullRequestRecord,
  now: number,
): number | null {
  if (state === 'merged' || state === 'abandoned') return null;
  const age = Math.max(0, now - Date.parse(closedAt ?? requestedAt)) || 0;
  // A closed one may be reopened.
  return (
    now +
    Math.min(
      Math.floor(age / 30),
      state === 'closed' ? MAX_POLL_INTERVAL : MAX_WHILE_OPEN,
    )
  );
}
