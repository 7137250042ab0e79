// Whether the Deployment of a framework's controller runs.
import { FRAMEWORKS } from '../ecosystems';
import { projectTime } from '../ecosystems/health/projectStatus';
import type { Observed } from '../model/observation';
import {
  asMapping,
  asMappings,
  asNumber,
  asString,
  at,
  type Mapping,
} from '../util/json/values';
import { podSelectorOf } from './workloads';

/** A time since which it has certainly had no ready replica. */
function downSince(
  { metadata, status }: Mapping,
  wanted: number,
): string | undefined {
  const lastWrite = asMappings(at(metadata, 'managedFields'))
    .flatMap(({ time }) => projectTime(time) ?? [])
    .sort()
    .at(-1);
  const conditions = asMappings(at(status, 'conditions'));
  if (wanted === 0) return lastWrite;
  if (conditions.length === 0)
    return lastWrite ?? projectTime(at(metadata, 'creationTimestamp'));
  const unavailableAt = projectTime(
    conditions.find(one => one.type === 'Available' && one.status === 'False')
      ?.lastTransitionTime,
  );
  // With several replicas, it may have been unavailable long before its last one stopped.
  return wanted === 1
    ? (unavailableAt ?? lastWrite)
    : (lastWrite ?? unavailableAt);
}

/** Nothing is kept of a Deployment that lacks a controller's labels. */
export function projectController(deployment: Mapping): Observed[] {
  const { name, namespace, labels } = asMapping(deployment.metadata);
  const framework = FRAMEWORKS.find(
    ({ controller }) =>
      controller &&
      Object.entries(controller.labels).every(
        ([key, value]) => at(labels, key) === value,
      ),
  );
  if (!framework) return [];
  const pod = at(deployment, 'spec', 'template', 'spec');
  const wanted = asNumber(at(deployment, 'spec', 'replicas')) ?? 1;
  const isRunning = Boolean(at(deployment, 'status', 'readyReplicas'));
  const downState = wanted === 0 ? 'scaled-to-zero' : 'unready';
  const state = isRunning ? 'running' : downState;
  return [
    {
      type: 'controller',
      framework: framework.type,
      namespace: asString(namespace) ?? '',
      name: String(name),
      serviceAccount: asString(at(pod, 'serviceAccountName')) ?? 'default',
      state,
      downSince: isRunning ? undefined : downSince(deployment, wanted),
      podSelector: state === 'unready' ? podSelectorOf(deployment) : undefined,
    },
  ];
}
