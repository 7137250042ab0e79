import type { NodeStatus } from '../ecosystems/health/statuses';
import { isSameKind, type GroupKind } from '../model/kinds';
import {
  asList,
  asMapping,
  asMappings,
  at,
  type Mapping,
} from '../util/json/values';

export const POD = { group: '', kind: 'Pod' };
export const DEPLOYMENT = { group: 'apps', kind: 'Deployment' };
export const REPLICA_SET = { group: 'apps', kind: 'ReplicaSet' };

const WORKLOAD_KINDS: GroupKind[] = [
  DEPLOYMENT,
  REPLICA_SET,
  { group: 'apps', kind: 'StatefulSet' },
  { group: 'apps', kind: 'DaemonSet' },
  { group: 'batch', kind: 'Job' },
];

/** Whether objects of this kind run Pods, which `spec.selector` finds. */
export const isWorkload = (kind: GroupKind): boolean =>
  WORKLOAD_KINDS.some(own => isSameKind(own, kind));

export const isUnready = ({ state }: NodeStatus): boolean =>
  state === 'error' || state === 'not-ready';

function requirementOf({ key, operator, values }: Mapping): string {
  if (operator === 'Exists') return String(key);
  if (operator === 'DoesNotExist') return `!${key}`;
  return `${key} ${operator === 'In' ? 'in' : 'notin'} (${asList(values).join(',')})`;
}

/** A label selector, as the API server takes it in a query. */
export function selectorText(selector: unknown): string {
  return [
    ...Object.entries(asMapping(at(selector, 'matchLabels'))).map(
      ([key, value]) => `${key}=${value}`,
    ),
    ...asMappings(at(selector, 'matchExpressions')).map(requirementOf),
  ].join(',');
}

/** Undefined for an empty selector, which would select every Pod of the namespace. */
export const podSelectorOf = (workload: Mapping): string | undefined =>
  selectorText(at(workload, 'spec', 'selector')) || undefined;
