// Follows how Argo CD's application controller decides to sync.
import type { Deliverer } from '../../model/deliverers';
import {
  asMapping,
  asMappings,
  asString,
  at,
  type Mapping,
} from '../../util/json/values';
import type { Keep } from './types';

type State = Pick<Deliverer, 'state' | 'message' | 'since'>;

export const revisionOf = (value: unknown) =>
  asString(at(value, 'revision')) ??
  asString([at(value, 'revisions') ?? []].flat().join(', '));

/** The error of an automated sync that would prune an Application's last resources. Nothing else is left to apply. */
const WOULD_EMPTY = 'auto-sync will wipe out all resources';

function hydrationState(status: unknown, keep: Keep): State | undefined {
  const { phase, message, startedAt, finishedAt } = asMapping(
    at(status, 'sourceHydrator', 'currentOperation'),
  );
  if (phase !== 'Failed' && phase !== 'Hydrating') return undefined;
  return {
    state: phase === 'Failed' ? 'failing' : 'under-way',
    message: keep.text(message),
    since: keep.time(finishedAt ?? startedAt),
  };
}

function outOfSyncState({ spec, status }: Mapping): Deliverer['state'] {
  const automated = at(spec, 'syncPolicy', 'automated');
  const synced = revisionOf(at(status, 'operationState', 'syncResult'));
  const isNew = !synced || synced !== revisionOf(at(status, 'sync'));
  const resources = asMappings(at(status, 'resources'));
  const extra = resources.filter(listed => listed.requiresPruning);
  const willPrune =
    at(automated, 'prune') &&
    isNew &&
    (extra.length < resources.length || at(automated, 'allowEmpty'));
  // All that Git holds is then applied. What is left over matters only to a delete.
  if (
    extra.length > 0 &&
    !willPrune &&
    resources.every(one => one.requiresPruning || one.status !== 'OutOfSync')
  )
    return 'applied';
  // Without `selfHeal`, Argo CD syncs each revision only once.
  const willSync =
    automated &&
    at(automated, 'enabled') !== false &&
    (at(automated, 'selfHeal') || isNew);
  return willSync ? 'under-way' : 'waiting-for-sync';
}

export function stateOf(object: Mapping, keep: Keep): State {
  const { metadata, status } = object;
  if (
    at(metadata, 'annotations', 'argocd.argoproj.io/skip-reconcile') === 'true'
  )
    return { state: 'suspended' };
  const hydration = hydrationState(status, keep);
  if (hydration) return hydration;
  const operation = asMapping(at(status, 'operationState'));
  const lastOperation = {
    message: keep.text(operation.message),
    since: keep.time(operation.finishedAt ?? operation.startedAt),
  };
  if (operation.phase === 'Running' || operation.phase === 'Terminating') {
    if (lastOperation.message?.startsWith('waiting for pruning confirmation'))
      return { state: 'waiting-for-confirmation', ...lastOperation };
    return {
      state: operation.retryCount ? 'failing' : 'under-way',
      ...lastOperation,
    };
  }
  // An Application's conditions have no `status` field: a listed condition is true.
  const error = asMappings(at(status, 'conditions')).find(
    ({ type, message }) =>
      String(type).endsWith('Error') && !String(message).includes(WOULD_EMPTY),
  );
  if (error)
    return {
      state: 'failing',
      message: keep.text(error.message),
      since: keep.time(error.lastTransitionTime),
    };
  const sync = at(status, 'sync', 'status');
  if (sync === 'Synced') return { state: 'applied' };
  if (object.operation) return { state: 'under-way' };
  if (operation.phase === 'Failed' || operation.phase === 'Error')
    return { state: 'failing', ...lastOperation };
  return { state: sync === 'OutOfSync' ? outOfSyncState(object) : 'under-way' };
}

/** The Applications that an ApplicationSet's RollingSync will sync, each with one of an earlier step that it waits for. */
export function turnsOf(
  { spec, status }: Mapping,
  keep: Keep,
): Deliverer['turns'] {
  if (at(spec, 'strategy', 'type') !== 'RollingSync') return undefined;
  const steps = asMappings(at(spec, 'strategy', 'rollingSync', 'steps'));
  // An Application that no step selects has the step -1.
  const members = asMappings(at(status, 'applicationStatus'))
    .filter(({ step }) => Number(step) > 0)
    .sort((a, b) => Number(a.step) - Number(b.step));
  const current = members.find(member => member.status !== 'Healthy');
  return members.flatMap(member => {
    const isLater = Number(current?.step) < Number(member.step);
    // A step with `maxUpdate: 0` is synced by hand.
    const { maxUpdate } = steps[Number(member.step) - 1] ?? {};
    if (!isLater && /^0%?$/.test(String(maxUpdate))) return [];
    return {
      name: keep.text(member.application) ?? '',
      after: isLater ? keep.text(current?.application) : undefined,
      // The clock starts again with each step.
      since:
        member.status === 'Healthy'
          ? undefined
          : keep.time(current?.lastTransitionTime),
    };
  });
}
