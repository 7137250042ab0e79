import type { Delivery } from 'backstage-plugin-api-readiness-common/internal';
import type { EstateView } from '../../model/EstateView';
import { foldersOf, localDeliverers } from './findDeliverer';
import { judgeDelivery } from './judgeDelivery';
import { repositoryKey, segmentsOf } from './origins';
import { DELIVERY_KINDS } from './tools';

/**
 * The GitOps objects that apply one repository on an estate. Plain JSON, so that a replica that does not watch the
 * estate can use it.
 * @public
 */
export interface RepositoryDeliveries {
  /** A folder that several objects apply has no `delivery`. */
  folders: { path: string; delivery?: Delivery }[];
  /** The estate has GitOps objects, and all could be read. */
  isComplete: boolean;
}

export function repositoryDeliveries(
  view: EstateView,
  repositoryUrl: string,
): RepositoryDeliveries {
  const wanted = repositoryKey(repositoryUrl);
  const deliverers = localDeliverers(view);
  const applied = deliverers.flatMap(item =>
    foldersOf(view, item)
      .filter(({ repository }) => repository === wanted)
      .map(({ path }) => ({ item, path: segmentsOf(path).join('/') })),
  );
  return {
    folders: [...Map.groupBy(applied, ({ path }) => path)].map(
      ([path, [{ item }, ...others]]) => ({
        path,
        delivery: others.every(other => other.item === item)
          ? judgeDelivery(view, item)
          : undefined,
      }),
    ),
    isComplete:
      deliverers.length > 0 && !DELIVERY_KINDS.some(kind => view.errorOf(kind)),
  };
}

export const folderHolds = (folder: string, path: string): boolean => {
  const segments = segmentsOf(path);
  return segmentsOf(folder).every((part, index) => part === segments[index]);
};

/** The deepest applied folder that contains a file. */
export function folderOf(
  deliveries: RepositoryDeliveries | undefined,
  file: string,
): RepositoryDeliveries['folders'][number] | undefined {
  return deliveries?.folders
    .filter(({ path }) => folderHolds(path, file))
    .sort((a, b) => b.path.length - a.path.length)[0];
}
