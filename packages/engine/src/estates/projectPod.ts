// Why a workload's Pod does not run. Only its status and its images are read.
import { projectText, projectTime } from '../ecosystems/health/projectStatus';
import { groupKindOf, isSameKind } from '../model/kinds';
import type { Observed, ObservedOf, Reference } from '../model/observation';
import {
  asMapping,
  asMappings,
  asNumber,
  asString,
  at,
  type Mapping,
} from '../util/json/values';
import { DEPLOYMENT, isWorkload, REPLICA_SET } from './workloads';

interface Fault extends Pick<ObservedOf<'pod-fault'>, 'reason' | 'message'> {
  isError?: true;
}

const CANNOT_PULL = /^(?:ImagePullBackOff|InvalidImageName|ErrImageNeverPull)$/;
/** These can be temporary, while a Secret or a ConfigMap is still being created. */
const CANNOT_CREATE = /^(?:CreateContainer(?:Config)?|RunContainer)Error$/;
/** After this many restarts, a container that is unready between two back-offs is still in its loop. */
const LOOP_RESTARTS = 2;

/** The kubelet's message, without the delay and the Pod's name, which differ from one report to the next. */
function crashLoop({ name, image, state, lastState }: Mapping): Fault {
  const exit = asMapping(
    at(state, 'terminated') ?? at(lastState, 'terminated'),
  );
  const code = asNumber(exit.exitCode);
  const why = asString(exit.reason) ? ` (${exit.reason})` : '';
  const last = code === undefined ? '' : `: last exit code ${code}${why}`;
  return {
    reason: 'CrashLoopBackOff',
    message: `back-off restarting failed container=${name}, image "${image}"${last}`,
  };
}

function containerFault(container: Mapping): Fault | undefined {
  const { state, ready, restartCount, image } = container;
  const reason = asString(at(state, 'waiting', 'reason')) ?? '';
  const message = asString(at(state, 'waiting', 'message'));
  // The kubelet alternates between the two reasons. This is how it words the second.
  if (reason === 'ErrImagePull')
    return {
      reason: 'ImagePullBackOff',
      message: `Back-off pulling image "${image}": ${reason}${message ? `: ${message}` : ''}`,
      isError: true,
    };
  if (CANNOT_PULL.test(reason)) return { reason, message, isError: true };
  if (CANNOT_CREATE.test(reason)) return { reason, message };
  const isBetweenBackOffs =
    !ready &&
    (asNumber(restartCount) ?? 0) >= LOOP_RESTARTS &&
    Boolean(at(state, 'terminated', 'exitCode'));
  return reason === 'CrashLoopBackOff' || isBetweenBackOffs
    ? crashLoop(container)
    : undefined;
}

const conditionOf = (status: Mapping, wanted: string) =>
  asMappings(status.conditions).find(({ type }) => type === wanted);

function faultOf(status: Mapping, spec: Mapping): Fault | undefined {
  const scheduled = conditionOf(status, 'PodScheduled');
  if (scheduled?.reason === 'Unschedulable')
    return { reason: 'Unschedulable', message: asString(scheduled.message) };
  // The status has the image as the runtime resolved it, which is not what the request says.
  const written = [
    ...asMappings(spec.initContainers),
    ...asMappings(spec.containers),
  ];
  const imageOf = ({ name, image }: Mapping) =>
    written.find(one => one.name === name)?.image ?? image;
  const faults = asMappings(status.initContainerStatuses)
    .concat(asMappings(status.containerStatuses))
    .flatMap(
      container =>
        containerFault({ ...container, image: imageOf(container) }) ?? [],
    );
  return faults.find(({ isError }) => isError) ?? faults[0];
}

/** A Deployment names each ReplicaSet after itself and the hash in its Pods' labels, so ReplicaSets need not be read. */
function workloadOf(metadata: Mapping): Reference | undefined {
  const owner = asMappings(metadata.ownerReferences).find(
    ref => ref.controller,
  );
  if (!owner || !isWorkload(groupKindOf(owner))) return undefined;
  const [kind, name] = [groupKindOf(owner), String(owner.name)];
  const namespace = asString(metadata.namespace);
  const suffix = `-${at(metadata, 'labels', 'pod-template-hash')}`;
  return isSameKind(kind, REPLICA_SET) && name.endsWith(suffix)
    ? { ...DEPLOYMENT, namespace, name: name.slice(0, -suffix.length) }
    : { ...kind, namespace, name };
}

/** Nothing is kept of a Pod that has no fault, or that belongs to no workload. */
export function projectPod(pod: Mapping): Observed[] {
  const [metadata, status] = [asMapping(pod.metadata), asMapping(pod.status)];
  if (metadata.deletionTimestamp || status.phase === 'Failed') return [];
  const fault = faultOf(status, asMapping(pod.spec));
  const about = fault && workloadOf(metadata);
  if (!fault || !about) return [];
  const createdAt = projectTime(metadata.creationTimestamp);
  const unreadyAt = projectTime(
    conditionOf(status, 'Ready')?.lastTransitionTime,
  );
  const message = [metadata.name, metadata.uid]
    .flatMap(own => asString(own) ?? [])
    .reduce((text, own) => text.replaceAll(own, '…'), fault.message ?? '');
  return [
    {
      type: 'pod-fault',
      about,
      reason: fault.reason,
      message: projectText(message),
      createdAt,
      isError: fault.isError,
      errorAt: fault.isError && (unreadyAt ?? createdAt),
    },
  ];
}
