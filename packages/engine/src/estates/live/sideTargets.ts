import { FRAMEWORKS } from '../../ecosystems';
import { objectKey } from '../../model/EstateView';
import { isSameKind } from '../../model/kinds';
import type { KindReading, Observed, Reference } from '../../model/observation';
import { projectController } from '../projectController';
import { projectPod } from '../projectPod';
import { DEPLOYMENT, selectorText } from '../workloads';
import type { SideRead } from './SideReads';

/** Each has a watch of its own. */
export const MAX_WORKLOADS = 50;

/** The Deployments of the controllers whose definitions the estate serves, in any namespace. */
export function controllerReads(kinds: KindReading[]): SideRead[] {
  return FRAMEWORKS.flatMap(({ type, controller, definitionKind }) =>
    controller &&
    kinds.some(kind => kind.served && isSameKind(kind, definitionKind))
      ? {
          key: type,
          collection: {
            path: '/apis/apps/v1/deployments',
            labelSelector: selectorText({ matchLabels: controller.labels }),
            metadataOnly: false,
          },
          project: projectController,
        }
      : [],
  );
}

function podRead(workload: Reference, labelSelector: string): SideRead {
  const key = objectKey(workload);
  return {
    key: `${key} ${labelSelector}`,
    collection: {
      path: `/api/v1/namespaces/${encodeURIComponent(workload.namespace ?? '')}/pods`,
      labelSelector,
      metadataOnly: false,
    },
    // Two workloads' selectors may overlap.
    project: pod =>
      projectPod(pod).filter(
        item => item.type === 'pod-fault' && objectKey(item.about) === key,
      ),
  };
}

/** The Pods of unready workloads: the controllers' first, then the newest, which are most like a new request. */
export function podReads(items: Observed[]): SideRead[] {
  const controllers = items
    .filter(item => item.type === 'controller')
    .map(item => ({ ...item, ...DEPLOYMENT }));
  const composed = items
    .filter(item => item.type === 'resource')
    .filter(({ podSelector }) => podSelector)
    .sort((a, b) => (b.createdAt ?? '').localeCompare(a.createdAt ?? ''));
  return [...controllers, ...composed]
    .filter(({ podSelector }) => podSelector)
    .slice(0, MAX_WORKLOADS)
    .map(workload => podRead(workload, workload.podSelector ?? ''));
}
