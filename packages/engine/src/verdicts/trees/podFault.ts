import type { NodeStatus } from '../../ecosystems/health/statuses';
import { isUnready } from '../../estates/workloads';
import type { EstateView } from '../../model/EstateView';
import type { Resource } from '../../model/observation';

/** An unready workload only says that it waits for its Pods, so a Pod's own fault takes the place of that. */
export function withPodFault(
  status: NodeStatus,
  workload: Resource,
  view: EstateView,
): NodeStatus {
  if (!isUnready(status)) return status;
  // Pods that could not be created, as over a quota, have no status to say so.
  if (
    workload.conditions.some(
      ({ type, status: is }) => type === 'ReplicaFailure' && is === 'True',
    )
  )
    return status;
  const fault = view.podFaultOf(workload);
  if (!fault) return status;
  const told = { ...status, summary: fault.reason, message: fault.message };
  if (!fault.isError) return told;
  const [errorAt] = [status.errorAt, fault.errorAt].filter(Boolean).sort();
  return { ...told, state: 'error', errorAt };
}
