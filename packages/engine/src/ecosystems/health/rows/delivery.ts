// Flux, Argo, and the controllers of certificates and secrets.
import {
  asMapping,
  asMappings,
  asString,
  at,
  type Mapping,
} from '../../../util/json/values';
import type { Reading } from '../../../model/observation';
import type { HealthRow } from './types';

function readApplication(status: Mapping): Reading {
  // An Application's conditions have no `status` field: a listed condition is true.
  const error = asMappings(status.conditions).find(({ type }) =>
    String(type).endsWith('Error'),
  );
  if (error)
    return {
      state: 'failed',
      text: String(error.type),
      message: asString(error.message),
    };
  const operation = asMapping(status.operationState);
  if (
    ['Failed', 'Error'].includes(String(operation.phase)) &&
    at(status, 'sync', 'status') !== 'Synced'
  )
    return {
      state: 'failed',
      text: 'Its last sync failed',
      message: asString(operation.message),
    };
  const health = asMapping(status.health);
  const text = asString(health.status) ?? 'Not ready yet';
  if (text === 'Healthy') return { state: 'ready', text };
  if (text === 'Suspended') return { state: 'paused', text };
  return {
    state: text === 'Degraded' ? 'failed' : 'pending',
    text,
    message: asString(health.message),
  };
}

export const DELIVERY_ROWS: HealthRow[] = [
  {
    groups: ['notification.toolkit.fluxcd.io'],
    kinds: ['Alert', 'Provider'],
    isStatusOptional: true,
  },
  {
    groups: ['toolkit.fluxcd.io'],
    read(_, { kind, spec }) {
      if (kind === 'HelmRepository' && at(spec, 'type') === 'oci')
        return {
          state: 'exists',
          text: 'Exists; an OCI repository gets no status',
        };
      return at(spec, 'suspend') === true
        ? { state: 'paused', text: 'Suspended' }
        : undefined;
    },
  },
  { groups: ['argoproj.io'], kinds: ['Application'], read: readApplication },
  {
    groups: ['argoproj.io'],
    kinds: [
      'AppProject',
      'CronWorkflow',
      'WorkflowTemplate',
      'ClusterWorkflowTemplate',
      'AnalysisTemplate',
      'ClusterAnalysisTemplate',
    ],
    isStatusOptional: true,
  },
  {
    groups: ['argoproj.io'],
    kinds: ['Rollout'],
    errorReasons: /^RolloutAborted$/,
  },
  { groups: ['cert-manager.io'], errorReasons: /^Err[A-Z]/ },
  { groups: ['generators.external-secrets.io'], isStatusOptional: true },
  {
    groups: ['external-secrets.io'],
    kinds: ['ClusterExternalSecret'],
    isLog: true,
    errorTypes: ['NotReady', 'PartiallyReady'],
  },
  { groups: ['bitnami.com'], kinds: ['SealedSecret'], readiness: ['Synced'] },
];
