// Controllers of cloud resources. Crossplane's and upjet's own conditions need no row.
import { asMapping, asString } from '../../../util/json/values';
import type { HealthRow } from './types';

export const CLOUD_ROWS: HealthRow[] = [
  {
    groups: ['kubernetes.crossplane.io', 'kubernetes.m.crossplane.io'],
    kinds: ['Object'],
    wraps: ['status', 'atProvider', 'manifest'],
  },
  {
    groups: ['helm.crossplane.io', 'helm.m.crossplane.io'],
    kinds: ['Release'],
    read(status) {
      const { state, releaseDescription } = asMapping(status.atProvider);
      return state === 'failed'
        ? {
            state,
            text: 'Its Helm release failed',
            message: asString(releaseDescription),
          }
        : undefined;
    },
  },
  {
    groups: ['apiextensions.crossplane.io'],
    kinds: ['Composition', 'CompositionRevision'],
    isStatusOptional: true,
  },
  {
    groups: ['ops.crossplane.io'],
    kinds: ['CronOperation', 'WatchOperation'],
    readiness: ['Synced'],
  },
  {
    groups: ['pkg.crossplane.io'],
    kinds: ['ProviderRevision', 'FunctionRevision', 'ConfigurationRevision'],
    readiness: ['RevisionHealthy', 'RuntimeHealthy'],
  },
  {
    groups: ['services.k8s.aws'],
    readiness: ['ACK.ResourceSynced'],
    errorTypes: ['ACK.Recoverable'],
    isTerminal: ({ type, status }) =>
      type === 'ACK.Terminal' && status === 'True',
    // Newer controllers add Ready, which repeats the others without their message.
    ignoredTypes: ['Ready', 'ACK.Advisory'],
  },
  {
    groups: ['cnrm.cloud.google.com'],
    errorReasons: /^ManagementConflict$/,
    isTerminal: ({ reason }) => reason === 'UpdateFailedTerminalError',
    pause: "actuationMode: Paused on its namespace's ConfigConnectorContext",
  },
  {
    groups: ['azure.com'],
    // Azure Service Operator retries a condition whose severity is Warning.
    isTerminal: ({ status, severity }) =>
      status === 'False' && severity === 'Error',
    pause: 'annotation serviceoperator.azure.com/reconcile-policy: skip',
  },
  {
    groups: ['karpenter.sh', 'karpenter.k8s.aws'],
    ignoredTypes: ['NodeRegistrationHealthy', 'Drifted', 'Consolidatable'],
  },
];
