// General rules for conditions.
import type { Condition } from '../../model/observation';
import type { HealthRow } from './rows/types';
import { isWaiting } from './messages';
import { meaningOfType } from './words';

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
/** An ExternalSecret is Ready with these reasons, although there is no Secret. */
export const READY_BUT_GONE = /^(?:Secret|Resource)(?:Deleted|Missing)$/;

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

/** By the conventions of Kubernetes, Crossplane and Gateway API. */
function isConventionalError(
  condition: Condition,
  readiness: Condition[],
): boolean {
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

/** By the words in its type and reason, or by its kind's row. */
function isNamedError(
  { type, status, reason = '' }: Condition,
  isReady: boolean,
  row?: HealthRow,
): boolean {
  if (row?.errorReasons?.test(reason)) return true;
  const meaning = meaningOfType(type);
  if (status === 'True')
    return (
      meaning === 'failed' ||
      !!row?.errorTypes?.includes(type) ||
      (meaning === 'impaired' && ERROR_REASON.test(reason))
    );
  // Beside a condition for the whole, one for a part may be about something optional, or still to come.
  return (
    status === 'False' &&
    !isReady &&
    (meaning === 'good' || meaning === 'step') &&
    ERROR_REASON.test(reason)
  );
}

/** A route is often made before its Service, and a listener before its certificate is issued. */
const waitsForAnother = ({ reason, message }: Condition): boolean =>
  isWaiting(message) ||
  reason === 'BackendNotFound' ||
  (reason === 'InvalidCertificateRef' &&
    /not (?:found|exist)/i.test(message ?? ''));

export interface ConditionReading {
  errors: Condition[];
  /** Those that would be errors, but only wait for another object. */
  waiting: Condition[];
  /** Those that speak for the whole object. */
  readiness: Condition[];
  /** The first that says that the whole is not ready. */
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
    errors: troubles.filter(condition => !waitsForAnother(condition)),
    waiting: troubles.filter(waitsForAnother),
    readiness,
    unready:
      readiness.find(({ status }) => status !== 'True') ??
      conditions.find(
        ({ type, status }) =>
          status === 'True' && meaningOfType(type) === 'impaired',
      ),
  };
}

/** For an object with nothing that speaks for the whole: the condition that decides, among those for its parts. */
export function readParts(
  conditions: Condition[],
): { isReady: boolean; condition: Condition } | undefined {
  const find = (meaning: string, status: string) =>
    conditions.find(
      condition =>
        condition.status === status &&
        !NOT_IN_USE.test(condition.reason ?? '') &&
        meaningOfType(condition.type) === meaning,
    );
  const good = find('good', 'True');
  const unready =
    find('good', 'False') ??
    (good ? undefined : (find('good', 'Unknown') ?? find('pending', 'True')));
  if (unready) return { isReady: false, condition: unready };
  const ready = good ?? find('failed', 'False') ?? find('impaired', 'False');
  return ready && { isReady: true, condition: ready };
}
