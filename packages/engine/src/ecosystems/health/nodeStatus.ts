import type {
  InstanceNode,
  NodeState,
} from 'backstage-plugin-api-readiness-common';
import {
  readConditions,
  readinessOf,
  readParts,
  READY_BUT_GONE,
  type ConditionReading,
} from './conditions';
import { laggingConditions, staleGeneration } from './generations';
import { rowOf } from './rows';
import type { HealthRow } from './rows/types';
import type { HealthRule } from './rules';
import { meaningOfType } from './words';
import { isBuiltIn } from '../../model/kinds';
import type {
  Condition,
  Reading,
  Resource,
  RuleOutcome,
  StatusEvidence,
} from '../../model/observation';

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

/** These have a status subresource, and nothing in it about readiness. */
const CONFIGURATION_KINDS =
  /^(?:(?:Cluster)?ProviderConfig|EnvironmentConfig|DeploymentRuntimeConfig)$/;

/** Built-in kinds that always get a status, once a controller has seen them. */
const WORKLOAD_KINDS = /^(?:Deployment|StatefulSet|DaemonSet|ReplicaSet)$/;

const EXISTS: NodeStatus = {
  state: 'exists',
  summary: 'Exists; its kind reports no readiness',
};
const PAUSED: NodeStatus = {
  state: 'paused',
  summary: 'Paused, so its status is frozen',
};
const NOT_UNDERSTOOD: NodeStatus = {
  state: 'unknown',
  unjudged: 'no-rule',
  summary: 'Its status does not say whether it is ready',
};

const BY_RULE: Record<RuleOutcome['result'], NodeStatus> = {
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

export function saysReady({ conditions }: Resource): boolean {
  const readiness = readinessOf(conditions);
  return (
    readiness.length > 0 && readiness.every(({ status }) => status === 'True')
  );
}

/** Synced often repeats what another condition says, with a prefix. */
function messageOf(sources: { message?: string }[]): string | undefined {
  const messages = sources.flatMap(({ message }) => message ?? []);
  const distinct = messages.filter(
    (text, i) =>
      !messages.some(
        (other, j) => other.includes(text) && (other !== text || j < i),
      ),
  );
  return distinct.join('\n') || undefined;
}

const fromReading = (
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

const notReady = (condition: Condition, since = condition): NodeStatus => ({
  state: 'not-ready',
  summary: describeCondition(condition),
  message: condition.message,
  unreadyAt: since.changedAt,
});

/** Most objects have a current, true Ready and Synced and nothing else, and need no rule. */
function plainlyReady(evidence: StatusEvidence): Condition | undefined {
  let ready: Condition | undefined;
  for (const condition of evidence.conditions) {
    const { type, status, generation } = condition;
    if (status !== 'True' || (generation && generation !== evidence.generation))
      return undefined;
    if (type === 'Ready') ready = condition;
    else if (type !== 'Synced') return undefined;
  }
  return evidence.reading ||
    evidence.ruled ||
    (evidence.phase && evidence.conditions.length === 1) ||
    staleGeneration(evidence) ||
    READY_BUT_GONE.test(ready?.reason ?? '')
    ? undefined
    : ready;
}

function troubleOf(
  { reading, phase }: StatusEvidence,
  { errors, waiting, unready }: ConditionReading,
): NodeStatus | undefined {
  if (errors.length > 0)
    return {
      state: 'error',
      summary: describeCondition(errors[0]),
      message: messageOf(reading ? [...errors, reading] : errors),
      unreadyAt: unready?.changedAt,
      errorAt: errors.flatMap(({ changedAt }) => changedAt ?? []).sort()[0],
    };
  if (reading) return fromReading(reading, unready);
  if (phase?.state === 'failed') return fromReading(phase, unready);
  if (waiting.length > 0) return notReady(waiting[0], unready);
  // A Pod that has finished is no longer Ready.
  if (unready?.reason === 'PodCompleted' && phase?.state === 'ready')
    return fromReading(phase);
  return unready && notReady(unready);
}

function withoutReadiness(
  evidence: StatusEvidence,
  conditions: Condition[],
  row: HealthRow | undefined,
): NodeStatus {
  const { phase, kind } = evidence;
  const parts = readParts(conditions);
  // A phase such as Running often stays, whatever becomes of the parts.
  const hasUnreadyPart =
    parts?.isReady === false && parts.condition.status === 'False';
  if (phase && !(phase.state === 'ready' && hasUnreadyPart))
    return fromReading(phase);
  // A managed resource is Synced before it has a Ready condition.
  if (kind === 'Job' || conditions.some(({ type }) => type === 'Synced'))
    return { state: 'not-ready', summary: 'Not ready yet' };
  if (parts)
    return parts.isReady
      ? { state: 'ready', summary: describeCondition(parts.condition) }
      : notReady(parts.condition);
  if (
    row?.isStatusOptional ||
    (isBuiltIn(evidence) && !WORKLOAD_KINDS.test(kind))
  )
    return EXISTS;
  return evidence.hasStatus
    ? NOT_UNDERSTOOD
    : { state: 'silent', summary: 'No controller has written its status' };
}

const isPause = ({ type, status, reason }: Condition) =>
  reason === 'ReconcilePaused' ||
  (status === 'True' && meaningOfType(type) === 'paused');

function judgeEvidence(
  evidence: StatusEvidence,
  offersStatus: boolean | undefined,
  rules: HealthRule[],
): NodeStatus {
  const ready = plainlyReady(evidence);
  if (ready) return { state: 'ready', summary: describeCondition(ready) };

  const { reading, phase, generation } = evidence;
  const row = rowOf(evidence);
  const lagging = laggingConditions(evidence);
  const conditions = evidence.conditions
    .slice(row?.isLog ? -1 : 0)
    .filter(
      condition =>
        !lagging.includes(condition) &&
        !row?.ignoredTypes?.includes(condition.type),
    );
  const found = readConditions(conditions, row);
  const { errors, readiness } = found;
  // A snapshot may hold the outcome of a rule that has since changed.
  const ruled = rules.some(({ key }) => key === evidence.ruled?.key)
    ? evidence.ruled
    : undefined;
  if (ruled && ruled.result !== 'current')
    return {
      ...BY_RULE[ruled.result],
      message:
        messageOf(errors) ??
        reading?.message ??
        phase?.message ??
        found.unready?.message,
      unreadyAt: found.unready?.changedAt,
    };
  if (!ruled) {
    if (reading?.state === 'paused' || conditions.some(isPause)) return PAUSED;
    if (reading?.state === 'exists') return fromReading(reading);
    const hasNothingToSay = evidence.hasStatus
      ? false
      : offersStatus === false && !reading;
    if (
      hasNothingToSay ||
      (CONFIGURATION_KINDS.test(evidence.kind) && conditions.length === 0)
    )
      return EXISTS;
  }

  const stale = staleGeneration(evidence);
  // Many controllers move observedGeneration on only when they succeed, so an error without one may be current.
  if (stale !== undefined && errors.every(error => error.generation))
    return {
      state: 'silent',
      summary: `Its status is of generation ${stale}, and it is at ${generation}`,
      message: messageOf(errors),
    };
  if (ruled) return BY_RULE.current;

  const trouble = troubleOf(evidence, found);
  if (trouble) return trouble;
  if (lagging.length > 0)
    return {
      state: 'silent',
      summary: `Part of its status is of generation ${lagging[0].generation}, and it is at ${generation}`,
    };
  return readiness.length > 0
    ? { state: 'ready', summary: describeCondition(readiness[0]) }
    : withoutReadiness(evidence, conditions, row);
}

/**
 * Judges by the register's rule, then by the kind's row, then by the general rules.
 *
 * @param offersStatus - Whether the kind has the status subresource; undefined if the estate did not say.
 */
export function readNodeStatus(
  resource: Resource,
  offersStatus: boolean | undefined,
  rules: HealthRule[] = [],
): NodeStatus {
  if (resource.deleting) {
    const { errors } = readConditions(resource.conditions, rowOf(resource));
    return {
      state: 'deleting',
      summary: 'Being deleted',
      message: messageOf(errors),
    };
  }
  if (resource.paused) return PAUSED;
  const own = judgeEvidence(resource, offersStatus, rules);
  const { wrapped, ruled } = resource;
  // Whether that part matters to the whole is something that only a rule can say.
  if (
    resource.hasFailedPart &&
    own.state === 'ready' &&
    own !== BY_RULE.current
  )
    return NOT_UNDERSTOOD;
  if (!wrapped || ruled || (own.state !== 'ready' && own.state !== 'not-ready'))
    return own;
  // Whether a wrapped kind ever gets a status is not known, so only what it does say counts.
  const inner = judgeEvidence(wrapped, false, rules);
  return inner.state === 'error' || inner.state === 'not-ready'
    ? { ...inner, summary: `Its ${wrapped.kind}: ${inner.summary}` }
    : own;
}
