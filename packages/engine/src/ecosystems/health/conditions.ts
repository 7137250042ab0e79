// General rules for conditions.
import { FIRST_STATUS_DELAY } from 'backstage-plugin-api-readiness-common/internal';
import type { Condition, Resource } from '../../model/observation';
import { isWaiting } from './messages';
import { rowOf } from './rows';
import type { HealthRow } from './rows/types';
import { meaningOfType, stateOfWord } from './words';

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
const NOT_IN_USE =
  /disabled|not(?:required|needed|enabled|configured|applicable)|skipped/i;
/** Work that has finished is no longer running. */
const FINISHED = /(?:Completed?|Succeeded|Successful)$/;
const RUNNING = /(?:Running|Active)$/;
/** An ExternalSecret is Ready with these reasons, although there is no Secret. */
export const READY_BUT_GONE = /^(?:Secret|Resource)(?:Deleted|Missing)$/;

/** Condition types that report readiness. The first group that the object has a condition from decides. */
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

export function readinessOf(
  conditions: Condition[],
  row?: HealthRow,
): Condition[] {
  const types =
    (row?.readiness
      ? [row.readiness, ...READINESS_TYPES]
      : READINESS_TYPES
    ).find(group => conditions.some(({ type }) => group.includes(type))) ?? [];
  return conditions.filter(({ type }) => types.includes(type));
}

/** Whether a condition is an error by the conventions of Kubernetes, Crossplane and Gateway API. */
function isConventionalError(
  condition: Condition,
  readiness: Condition[],
): boolean {
  const { type, status, reason = '' } = condition;
  if (status === 'True')
    return (
      ERROR_WHEN_TRUE.has(type) ||
      (type === 'Ready' && READY_BUT_GONE.test(reason)) ||
      // A job is also complete when it has failed.
      (type === 'Complete' && /Failed$/.test(reason))
    );
  if (status !== 'False') return false;
  return (
    ERROR_WHEN_FALSE.has(type) ||
    ((type === 'Progressing' || readiness.includes(condition)) &&
      ERROR_REASON.test(reason))
  );
}

/** Whether a condition is an error by the words in its type and reason, or by the kind's health row. */
function isNamedError(
  { type, status, reason = '' }: Condition,
  hasReadiness: boolean,
  row?: HealthRow,
): boolean {
  if (row?.errorReasons?.test(reason)) return true;
  const meaning = meaningOfType(type);
  if (status === 'True')
    return (
      meaning === 'failed' ||
      !!row?.errorTypes?.includes(type) ||
      (meaning === 'impaired' && ERROR_REASON.test(reason)) ||
      (meaning === undefined && stateOfWord(reason) === 'failed')
    );
  // If the object has a readiness condition, another False condition may be about an optional or pending component.
  return (
    status === 'False' &&
    !hasReadiness &&
    (meaning === 'good' || meaning === 'step') &&
    ERROR_REASON.test(reason)
  );
}

/** A route is often made before its Service, and a listener before its certificate is issued. */
const waitsForDependency = ({ reason, message }: Condition): boolean =>
  isWaiting(message) ||
  reason === 'BackendNotFound' ||
  (reason === 'InvalidCertificateRef' &&
    /not (?:found|exist)/i.test(message ?? ''));

export interface ConditionReading {
  errors: Condition[];
  /** Conditions that look like errors, but only wait for another object. */
  waiting: Condition[];
  /** Conditions that report the readiness of the whole object. */
  readiness: Condition[];
  /** The first condition that shows the object as not ready. */
  unready?: Condition;
}

export function readConditions(
  conditions: Condition[],
  row?: HealthRow,
): ConditionReading {
  const readiness = readinessOf(conditions, row);
  const conventional = conditions.filter(condition =>
    isConventionalError(condition, readiness),
  );
  const troubles =
    conventional.length > 0
      ? conventional
      : conditions.filter(condition =>
          isNamedError(condition, readiness.length > 0, row),
        );
  return {
    errors: troubles.filter(condition => !waitsForDependency(condition)),
    waiting: troubles.filter(waitsForDependency),
    readiness,
    unready:
      readiness.find(({ status }) => status !== 'True') ??
      conditions.find(
        ({ type, status }) =>
          status === 'True' && meaningOfType(type) === 'impaired',
      ),
  };
}

/** For an object with no readiness condition: derives readiness from its other conditions. */
export function readParts(
  conditions: Condition[],
): { isReady: boolean; condition: Condition } | undefined {
  const hasFinished = conditions.some(
    ({ type, status }) => status === 'True' && FINISHED.test(type),
  );
  const find = (meaning: string, status: string) =>
    conditions.find(
      condition =>
        !(hasFinished && RUNNING.test(condition.type)) &&
        condition.status === status &&
        !NOT_IN_USE.test(condition.reason ?? '') &&
        meaningOfType(condition.type) === meaning,
    );
  const good = find('good', 'True');
  const unready =
    find('good', 'False') ??
    conditions.find(
      ({ type, status }) => status === 'Unknown' && FINISHED.test(type),
    ) ??
    (good ? undefined : (find('good', 'Unknown') ?? find('pending', 'True')));
  if (unready) return { isReady: false, condition: unready };
  const ready = good ?? find('failed', 'False') ?? find('impaired', 'False');
  return ready && { isReady: true, condition: ready };
}

/** Whether an object's readiness condition is absent, or has not been True since the object was created. */
export function wasNeverReady(resource: Resource): boolean {
  const created = Date.parse(resource.createdAt ?? '');
  return readinessOf(resource.conditions, rowOf(resource)).every(
    ({ status, reason, changedAt = '' }) =>
      status !== 'True' &&
      (reason === 'Creating' ||
        Date.parse(changedAt) - created < FIRST_STATUS_DELAY),
  );
}
