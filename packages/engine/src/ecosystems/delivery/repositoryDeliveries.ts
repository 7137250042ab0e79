import {
  deliveryObjectName,
  type Delivery,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Deliverer, FileFilter } from '../../model/deliverers';
import { uniqueBy } from '../../util/json/values';
import type { Deliverers } from './Deliverers';
import { deepest, folderHolds, foldersFor } from './folders';
import type { DelivererResource } from './hubs';
import { judgeDelivery, type DeliveryClock } from './judgeDelivery';
import { repositoryKey, segmentsOf } from './origins';

/** A folder that a GitOps object applies. @public */
export interface AppliedFolder extends Pick<
  Deliverer,
  'keepsRemoved' | 'unpruned'
> {
  path: string;
  filter?: FileFilter;
  /** Absent if several objects apply the folder. */
  delivery?: Delivery;
}

/** A GitOps object that may apply the repository to the estate. @public */
export interface PossibleDelivery {
  path: string;
  /** What could not be resolved. With `source`, the path is in an artifact, and not in the repository. */
  doubt: 'source' | 'destination';
  delivery: Delivery;
}

/**
 * The GitOps objects that apply one repository on an estate. Plain JSON, so that a replica that does not watch the
 * estate can use it.
 * @public
 */
export interface RepositoryDeliveries {
  folders: AppliedFolder[];
  possible?: PossibleDelivery[];
  /** The GitOps objects that could not be read. */
  unseen?: string[];
  /** The estate has GitOps objects, and all could be read. */
  isComplete: boolean;
}

export function repositoryDeliveries(
  deliverers: Deliverers,
  repositoryUrl: string,
  clock: DeliveryClock,
): RepositoryDeliveries {
  const wanted = repositoryKey(repositoryUrl);
  const { own, unplaced, unseen } = deliverers;
  const judge = (item: DelivererResource) =>
    judgeDelivery(deliverers, item, clock);
  const foldersOf = (item: DelivererResource) =>
    deliverers
      .foldersOf(item)
      .filter(({ repository }) => repository === wanted)
      .map(({ path, filter }) => ({
        path: segmentsOf(path).join('/'),
        filter,
        delivery: judge(item),
      }));
  const unresolved = (item: DelivererResource) =>
    (item.deliverer.origins ?? [])
      .filter(
        ({ isArtifact }) =>
          isArtifact ||
          (item.deliverer.mirrorsSource &&
            deliverers.foldersOf(item).length === 0),
      )
      .map(({ path = '' }) => ({ path, delivery: judge(item) }));
  return {
    folders: own.flatMap(item => {
      const { keepsRemoved, unpruned } = item.deliverer;
      return foldersOf(item).map(one => ({ ...one, keepsRemoved, unpruned }));
    }),
    possible: [
      ...own
        .flatMap(unresolved)
        .map(one => ({ ...one, doubt: 'source' as const })),
      ...unplaced.flatMap(foldersOf).map(({ path, delivery }) => ({
        path,
        delivery,
        doubt: 'destination' as const,
      })),
    ],
    unseen,
    isComplete: own.length > 0 && unseen.length === 0,
  };
}

/** The folder that decides whether a file is applied. */
export function folderOf(
  deliveries: RepositoryDeliveries | undefined,
  file: string,
): AppliedFolder | undefined {
  const [first, ...others] = uniqueBy(
    foldersFor(deliveries?.folders ?? [], file),
    ({ delivery }) => (delivery ? deliveryObjectName(delivery) : ''),
  );
  return others.length > 0 ? { path: first.path } : first;
}

/** The GitOps objects that may apply a file, narrowed to those whose path fits it best. */
export function possibleDeliveriesOf(
  deliveries: RepositoryDeliveries | undefined,
  file: string,
): PossibleDelivery[] {
  const { possible = [] } = deliveries ?? {};
  // An artifact may be made from any folder of the repository.
  const fitting = possible.filter(({ path, doubt }) =>
    doubt === 'source'
      ? `/${file}`.includes(['', ...segmentsOf(path), ''].join('/'))
      : folderHolds(path, file),
  );
  return fitting.length > 0
    ? deepest(fitting)
    : possible.filter(({ doubt }) => doubt === 'source');
}
