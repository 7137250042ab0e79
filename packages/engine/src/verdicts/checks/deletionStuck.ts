import {
  countOf,
  nextStep,
} from 'backstage-plugin-api-readiness-common/internal';
import { readNodeStatus } from '../../ecosystems/health/nodeStatus';
import { frameworkOf } from '../../ecosystems';
import { unique } from '../../util/json/values';
import { compositeOf } from '../../model/definitions';
import { objectKey } from '../../model/EstateView';
import { isSameKind, type GroupKind } from '../../model/kinds';
import { compareNames, listOf } from '../../util/strings/phrases';
import { capDetails } from '../capDetails';
import type { Check } from '../types';

/** A child can outlive its request. It is then in no tree, and is known by the kind of its owner. */
export const deletionStuck: Check = ({ api, view, instances, clock, team }) => {
  const overdue = [...view.deleting].filter(({ deletion }) =>
    clock.hasLasted(deletion?.at, clock.graceMinutes * 60_000),
  );
  if (overdue.length === 0) return [];
  const instanceOf = new Map(
    instances.notable.flatMap(instance =>
      instance.nodes.map(node => [objectKey(node), instance] as const),
    ),
  );
  const isOwn = (kind?: GroupKind) =>
    kind && (isSameKind(kind, api) || isSameKind(kind, compositeOf(api)));
  const stuck = overdue
    .filter(
      resource =>
        instanceOf.has(objectKey(resource)) ||
        (frameworkOf(api).composes && isOwn(resource.deletion?.owner)),
    )
    .sort((a, b) => compareNames(objectKey(a), objectKey(b)));
  if (stuck.length === 0) return [];

  const details = stuck
    .map(resource => {
      const instance = instanceOf.get(objectKey(resource));
      const status = readNodeStatus(
        { ...resource, deleting: undefined },
        undefined,
      );
      return {
        summary: `${resource.kind} ${resource.name}: being deleted since ${resource.deletion?.at}${instance ? '' : ', and no longer part of a request'}`,
        error:
          (status.state === 'error' ? status.message : undefined) ??
          view.warningsOf(resource).at(0)?.message,
        namespace: (instance ?? resource).namespace,
        instances: instance && [instance.name],
      };
    })
    .sort((a, b) => Number(!a.error) - Number(!b.error));
  return [
    {
      code: 'deletion-stuck',
      effect: 'notice',
      message: `${countOf(stuck.length, 'object has', 'objects have')} been deleting for over ${countOf(clock.graceMinutes, 'minute')}: ${listOf(unique(stuck.map(({ kind }) => kind)))}.`,
      ...nextStep(
        team,
        'clear what holds up the deletion. Removing a finalizer instead can leave the real resource behind.',
      ),
      ...capDetails(details),
    },
  ];
};
