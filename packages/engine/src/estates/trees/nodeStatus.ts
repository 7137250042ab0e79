import type { NodeState } from 'backstage-plugin-api-readiness-common';
import { isBuiltIn } from '../../model/kinds';
import type { Condition, Resource } from '../../model/observation';

/** What one object says of itself. */
export interface NodeStatus {
  state: NodeState;
  summary: string;
  message?: string;
  /** When, by its own conditions, it stopped being ready, and when its error began. */
  unreadyAt?: string;
  errorAt?: string;
}

const ERROR_WHEN_FALSE = new Set([
  'Synced',
  'LastAsyncOperation',
  'Accepted',
  'ResolvedRefs',
]);
const ERROR_WHEN_TRUE = new Set([
  'Stalled',
  'Failed',
  'ReplicaFailure',
  'Conflicted',
]);
const ERROR_REASON = /error|fail|invalid|denied|forbidden|exceeded/i;
/** An ExternalSecret is Ready with these reasons, although there is no Secret. */
const READY_BUT_GONE = /^(?:Secret|Resource)(?:Deleted|Missing)$/;

/** The first group of which any condition is present says whether the object is ready. */
const READINESS_TYPES = [
  ['Ready'],
  ['Available'],
  ['Accepted', 'Programmed'],
  ['Installed', 'Healthy'],
  ['Complete'],
  ['Succeeded'],
  ['Established'],
  ['Reconciled'],
];

/** These have a status subresource, and nothing in it about readiness. */
const CONFIGURATION_KINDS =
  /^(?:(?:Cluster)?ProviderConfig|EnvironmentConfig|DeploymentRuntimeConfig)$/;

/** Built-in kinds that always get a status, once a controller has seen them. */
const WORKLOAD_KINDS = /^(?:Deployment|StatefulSet|DaemonSet|ReplicaSet)$/;

export function describeCondition({ type, status, reason }: Condition): string {
  return reason ? `${type}=${status} (${reason})` : `${type}=${status}`;
}

function isError(condition: Condition, readiness: Condition[]): boolean {
  const { type, status, reason = '' } = condition;
  if (status === 'True')
    return (
      ERROR_WHEN_TRUE.has(type) ||
      (type === 'Ready' && READY_BUT_GONE.test(reason))
    );
  if (status !== 'False') return false;
  return (
    ERROR_WHEN_FALSE.has(type) ||
    ((type === 'Progressing' || readiness.includes(condition)) &&
      ERROR_REASON.test(reason))
  );
}

function readinessOf(conditions: Condition[]): Condition[] {
  const types =
    READINESS_TYPES.find(group =>
      conditions.some(({ type }) => group.includes(type)),
    ) ?? [];
  return conditions.filter(({ type }) => types.includes(type));
}

export function saysReady({ conditions }: Resource): boolean {
  const readiness = readinessOf(conditions);
  return (
    readiness.length > 0 && readiness.every(({ status }) => status === 'True')
  );
}

/** The generation that its status describes, if that is an older one. */
function staleGeneration({
  generation,
  observedGeneration,
  conditions,
}: Resource): number | undefined {
  const marks = [
    observedGeneration,
    ...conditions.map(condition => condition.generation),
  ].filter(mark => mark !== undefined && mark > 0);
  const newest = Math.max(...marks.map(Number));
  return marks.length > 0 && generation !== undefined && newest < generation
    ? newest
    : undefined;
}

/** Gateway API reports once for each gateway, and one of those may lag behind another. */
function laggingConditions({
  generation = 0,
  conditions,
}: Resource): Condition[] {
  const isOld = (condition: Condition) =>
    !!condition.generation && condition.generation < generation;
  return conditions.filter(
    condition =>
      isOld(condition) &&
      conditions.some(other => other.type === condition.type && !isOld(other)),
  );
}

/** Synced often repeats what another condition says, with a prefix. */
function messageOf(errors: Condition[]): string | undefined {
  const messages = errors.flatMap(({ message }) => message ?? []);
  const distinct = messages.filter(
    (text, i) =>
      !messages.some(
        (other, j) => other.includes(text) && (other !== text || j < i),
      ),
  );
  return distinct.join('\n') || undefined;
}

function withoutReadiness(resource: Resource): NodeStatus {
  const { phase, conditions } = resource;
  if (phase)
    return {
      state: (
        { ready: 'ready', pending: 'not-ready', failed: 'error' } as const
      )[phase.state],
      summary: phase.text,
    };
  if (
    resource.kind === 'Job' ||
    conditions.some(({ type }) => type === 'Synced')
  )
    return { state: 'not-ready', summary: 'Not ready yet' };
  if (isBuiltIn(resource) && !WORKLOAD_KINDS.test(resource.kind))
    return {
      state: 'exists',
      summary: 'Exists; its kind reports no readiness',
    };
  if (!resource.hasStatus)
    return { state: 'silent', summary: 'No controller has written its status' };
  return {
    state: 'unknown',
    summary: 'Its status does not say whether it is ready',
  };
}

/** @param offersStatus - Whether the kind has a status; undefined if the estate did not say. */
export function readNodeStatus(
  resource: Resource,
  offersStatus: boolean | undefined,
): NodeStatus {
  const lagging = laggingConditions(resource);
  const conditions = resource.conditions.filter(
    condition => !lagging.includes(condition),
  );
  const readiness = readinessOf(conditions);
  const errors = conditions.filter(condition => isError(condition, readiness));
  if (resource.deleting)
    return {
      state: 'deleting',
      summary: 'Being deleted',
      message: messageOf(errors),
    };
  if (
    resource.paused ||
    conditions.some(({ reason }) => reason === 'ReconcilePaused')
  ) {
    return { state: 'paused', summary: 'Paused, so its status is frozen' };
  }
  if (
    offersStatus === false ||
    (CONFIGURATION_KINDS.test(resource.kind) && conditions.length === 0)
  ) {
    return {
      state: 'exists',
      summary: 'Exists; its kind reports no readiness',
    };
  }

  const stale = staleGeneration(resource);
  // Many controllers move observedGeneration on only when they succeed, so an error without one may be current.
  if (stale !== undefined && errors.every(({ generation }) => generation)) {
    return {
      state: 'silent',
      summary: `Its status is of generation ${stale}, and it is at ${resource.generation}`,
      message: messageOf(errors),
    };
  }

  const unready = readiness.find(({ status }) => status !== 'True');
  if (errors.length > 0) {
    return {
      state: 'error',
      summary: describeCondition(errors[0]),
      message: messageOf(errors),
      unreadyAt: unready?.changedAt,
      errorAt: errors.flatMap(({ changedAt }) => changedAt ?? []).sort()[0],
    };
  }
  if (unready)
    return {
      state: 'not-ready',
      summary: describeCondition(unready),
      message: unready.message,
      unreadyAt: unready.changedAt,
    };
  if (lagging.length > 0)
    return {
      state: 'silent',
      summary: `Part of its status is of generation ${lagging[0].generation}, and it is at ${resource.generation}`,
    };
  return readiness.length > 0
    ? { state: 'ready', summary: describeCondition(readiness[0]) }
    : withoutReadiness(resource);
}
