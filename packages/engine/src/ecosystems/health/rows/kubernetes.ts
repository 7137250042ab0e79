// From k8s.io/api and Gateway API.
import {
  asList,
  asMapping,
  asMappings,
  asNumber,
  asString,
  at,
  type Mapping,
} from '../../../util/json/values';
import type { Reading } from '../../../model/observation';
import { replicaPhase } from '../fields';
import type { HealthRow } from './types';

const CANNOT_START = /^(?:ErrImagePull|ImagePullBackOff|InvalidImageName)$/;
/** These reasons can be temporary, while a database or a Secret is still being created. */
const MAY_START = /^(?:CrashLoopBackOff|CreateContainerConfigError)$/;

function readPod(status: Mapping): Reading | undefined {
  for (const container of [
    ...asMappings(status.initContainerStatuses),
    ...asMappings(status.containerStatuses),
  ]) {
    const { reason, message } = asMapping(at(container, 'state', 'waiting'));
    const text = asString(reason) ?? '';
    if (CANNOT_START.test(text))
      return { state: 'failed', text, message: asString(message) };
    if (MAY_START.test(text))
      return { state: 'pending', text, message: asString(message) };
  }
  return undefined;
}

function readWorkload(status: Mapping, object: Mapping): Reading | undefined {
  if (
    Object.keys(status).length === 0 ||
    asMappings(status.conditions).some(({ type }) => type === 'Available')
  )
    return undefined;
  return replicaPhase(
    asNumber(status.numberReady ?? status.readyReplicas) ?? 0,
    asNumber(status.desiredNumberScheduled ?? at(object, 'spec', 'replicas')) ??
      1,
  );
}

function readCronJob(status: Mapping, object: Mapping): Reading | undefined {
  const [scheduled, succeeded] = [
    status.lastScheduleTime,
    status.lastSuccessfulTime,
  ].map(time => Date.parse(String(time)));
  if (!scheduled || at(object, 'spec', 'suspend') === true) return undefined;
  if (asList(status.active).length > 0)
    return { state: 'ready', text: 'A run is under way' };
  return succeeded >= scheduled
    ? { state: 'ready', text: 'Its last run succeeded' }
    : { state: 'pending', text: 'Its last run did not succeed' };
}

export const KUBERNETES_ROWS: HealthRow[] = [
  { groups: [''], kinds: ['Pod'], read: readPod },
  {
    groups: [''],
    kinds: ['Service'],
    read: (status, object) =>
      at(object, 'spec', 'type') === 'LoadBalancer' &&
      asList(at(status, 'loadBalancer', 'ingress')).length === 0
        ? { state: 'pending', text: 'Its load balancer has no address yet' }
        : undefined,
  },
  {
    groups: ['apps'],
    kinds: ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet'],
    read: readWorkload,
  },
  { groups: ['batch'], kinds: ['CronJob'], read: readCronJob },
  {
    groups: ['autoscaling'],
    kinds: ['HorizontalPodAutoscaler'],
    readiness: ['AbleToScale'],
    // It is False until new Pods have metrics, and while the target is scaled to zero.
    ignoredTypes: ['ScalingActive'],
  },
  {
    groups: ['policy'],
    kinds: ['PodDisruptionBudget'],
    read({ currentHealthy, desiredHealthy }) {
      const wanted = asNumber(desiredHealthy);
      return wanted === undefined
        ? undefined
        : replicaPhase(asNumber(currentHealthy) ?? 0, wanted);
    },
  },
  {
    groups: ['gateway.networking.k8s.io'],
    kinds: ['ReferenceGrant'],
    isStatusOptional: true,
  },
  {
    groups: ['gateway.networking.k8s.io'],
    readiness: ['Accepted', 'Programmed'],
  },
];
