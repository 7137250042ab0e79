import { isBuiltIn } from '../../model/kinds';
import type {
  Condition,
  Resource,
  StatusEvidence,
} from '../../model/observation';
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
import {
  BY_RULE,
  describeCondition,
  EXISTS,
  fromReading,
  messageOf,
  NOT_UNDERSTOOD,
  notReady,
  PAUSED,
  type NodeStatus,
} from './statuses';
import { meaningOfType } from './words';

/** These have a status subresource, and nothing in it about readiness. */
const CONFIGURATION_KINDS =
  /^(?:(?:Cluster)?ProviderConfig|EnvironmentConfig|DeploymentRuntimeConfig)$/;

/** Built-in kinds that always get a status, once a controller has seen them. */
const WORKLOAD_KINDS = /^(?:Deployment|StatefulSet|DaemonSet|ReplicaSet)$/;

export function saysReady({ conditions }: Resource): boolean {
  const readiness = readinessOf(conditions);
  return (
    readiness.length > 0 && readiness.every(({ status }) => status === 'True')
  );
}

/** Most objects have a current, true Ready and Synced, a composite also Responsive, and nothing else, and need no rule. */
function plainlyReady(evidence: StatusEvidence): Condition | undefined {
  let ready: Condition | undefined;
  for (const condition of evidence.conditions) {
    const { type, status, generation } = condition;
    if (status !== 'True' || (generation && generation !== evidence.generation))
      return undefined;
    if (type === 'Ready') ready = condition;
    else if (type !== 'Synced' && type !== 'Responsive') return undefined;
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

/** A managed resource is Synced before it has a Ready condition. For other controllers, Synced is the healthy end. */
const isCrossplaneSynced = ({ type, reason }: Condition) =>
  type === 'Synced' && reason === 'ReconcileSuccess';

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
  if (kind === 'Job' || conditions.some(isCrossplaneSynced))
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
  const stale = staleGeneration(evidence);
  const outdated: NodeStatus | undefined = stale
    ? {
        state: 'silent',
        summary: `Its status is of generation ${stale}, and it is at ${generation}`,
        message: messageOf(errors),
      }
    : undefined;
  // As in Flux, no expression is trusted on the status of an older generation.
  if (ruled && outdated) return outdated;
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

  // Many controllers move observedGeneration on only when they succeed, so an error without one may be current.
  if (outdated && errors.every(error => error.generation)) return outdated;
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
