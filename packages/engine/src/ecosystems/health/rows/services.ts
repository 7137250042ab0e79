// Operators of databases, brokers, scaling and monitoring.
import { asList, asString, type Mapping } from '../../../util/json/values';
import type { Reading } from '../../../model/observation';
import type { HealthRow } from './types';

/** A CloudNativePG phase is a sentence. These words mark the phases that need manual intervention. */
const CLUSTER_STOPPED = /unrecoverable|cannot|unable|invalid/i;

function readGrafanaContent(status: Mapping): Reading | undefined {
  if (status.NoMatchingInstances === true)
    return { state: 'pending', text: 'No Grafana instance matches it' };
  if (asList(status.conditions).length > 0) return undefined;
  // Earlier versions of the operator write no conditions.
  const message = asString(status.lastMessage);
  if (message)
    return { state: 'failed', text: 'It could not be applied', message };
  return status.lastResync || status.hash
    ? { state: 'ready', text: 'Applied' }
    : undefined;
}

export const SERVICE_ROWS: HealthRow[] = [
  {
    groups: ['postgresql.cnpg.io'],
    kinds: ['Cluster'],
    read({ phase, phaseReason }) {
      const text = asString(phase) ?? '';
      return CLUSTER_STOPPED.test(text)
        ? { state: 'failed', text, message: asString(phaseReason) }
        : undefined;
    },
  },
  {
    groups: ['postgresql.cnpg.io'],
    kinds: ['ScheduledBackup', 'Pooler', 'ImageCatalog', 'ClusterImageCatalog'],
    isStatusOptional: true,
  },
  {
    groups: ['kafka.strimzi.io'],
    kinds: ['KafkaNodePool'],
    isStatusOptional: true,
  },
  // Strimzi's reasons are Java exception names. Timeouts are excluded, because a slow start also causes them.
  {
    groups: ['kafka.strimzi.io'],
    errorReasons: /^(?!\w*Timeout)\w+Exception$/,
  },
  {
    groups: ['keda.sh'],
    kinds: ['TriggerAuthentication', 'ClusterTriggerAuthentication'],
    isStatusOptional: true,
  },
  {
    groups: ['keda.sh'],
    errorTypes: ['Fallback'],
    errorReasons: /^PartialTriggerError$/,
    // Active is False when scaled to zero, which is healthy.
    ignoredTypes: ['Active'],
  },
  { groups: ['knative.dev'], ignoredTypes: ['Active'] },
  {
    groups: ['monitoring.coreos.com'],
    kinds: [
      'ServiceMonitor',
      'PodMonitor',
      'PrometheusRule',
      'Probe',
      'ScrapeConfig',
      'AlertmanagerConfig',
    ],
    isStatusOptional: true,
  },
  { groups: ['monitoring.coreos.com'], readiness: ['Available', 'Reconciled'] },
  {
    groups: ['grafana.integreatly.org'],
    kinds: ['Grafana'],
    read({ stage, stageStatus, lastMessage }) {
      if (stageStatus === 'failed')
        return {
          state: 'failed',
          text: 'A stage of its installation failed',
          message: asString(lastMessage),
        };
      if (!stageStatus) return undefined;
      return stage === 'complete' && stageStatus === 'success'
        ? { state: 'ready', text: 'Installed' }
        : { state: 'pending', text: 'Being installed' };
    },
  },
  { groups: ['grafana.integreatly.org'], read: readGrafanaContent },
];
