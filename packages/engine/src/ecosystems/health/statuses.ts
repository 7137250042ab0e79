import type {
  InstanceNode,
  NodeState,
} from 'backstage-plugin-api-readiness-common';
import type { Condition, Reading, RuleOutcome } from '../../model/observation';

/** What one object says of itself. */
export interface NodeStatus {
  state: NodeState;
  summary: string;
  unjudged?: InstanceNode['unjudged'];
  message?: string;
  /** When, by its own conditions, it stopped being ready, and when its error began. */
  unreadyAt?: string;
  errorAt?: string;
}

export const EXISTS: NodeStatus = {
  state: 'exists',
  summary: 'Exists; its kind reports no readiness',
};
export const PAUSED: NodeStatus = {
  state: 'paused',
  summary: 'Paused, so its status is frozen',
};
export const NOT_UNDERSTOOD: NodeStatus = {
  state: 'unknown',
  unjudged: 'no-rule',
  summary: 'Its status does not say whether it is ready',
};

export const BY_RULE: Record<RuleOutcome['result'], NodeStatus> = {
  current: { state: 'ready', summary: "Ready, by the register's rule" },
  failed: { state: 'error', summary: "Failed, by the register's rule" },
  inProgress: {
    state: 'not-ready',
    summary: "In progress, by the register's rule",
  },
  none: { state: 'not-ready', summary: "Not ready, by the register's rule" },
  fault: {
    state: 'unknown',
    unjudged: 'rule-fault',
    summary: "The register's health rule cannot be evaluated on it",
  },
};

const BY_READING: Record<Reading['state'], NodeState> = {
  ready: 'ready',
  pending: 'not-ready',
  failed: 'error',
  exists: 'exists',
  paused: 'paused',
};

export function describeCondition({ type, status, reason }: Condition): string {
  return reason ? `${type}=${status} (${reason})` : `${type}=${status}`;
}

/** Synced often repeats what another condition says, with a prefix. */
export function messageOf(sources: { message?: string }[]): string | undefined {
  const messages = sources.flatMap(({ message }) => message ?? []);
  const distinct = messages.filter(
    (text, i) =>
      !messages.some(
        (other, j) => other.includes(text) && (other !== text || j < i),
      ),
  );
  return distinct.join('\n') || undefined;
}

export const fromReading = (
  { state, text, message }: Reading,
  unready?: Condition,
): NodeStatus => ({
  state: BY_READING[state],
  summary: text,
  message:
    state === 'pending' || state === 'failed'
      ? (message ?? unready?.message)
      : undefined,
  unreadyAt: unready?.changedAt,
});

export const notReady = (
  condition: Condition,
  since = condition,
): NodeStatus => ({
  state: 'not-ready',
  summary: describeCondition(condition),
  message: condition.message,
  unreadyAt: since.changedAt,
});
