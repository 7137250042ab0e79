import { objectKey, type EstateView } from '../../model/EstateView';
import type { Deliverer, Link, Mark } from '../../model/deliverers';
import type { Resource } from '../../model/observation';
import { repositoryKey, segmentsOf } from './origins';
import { DELIVERY_KINDS } from './tools';

export type DelivererResource = Resource & { deliverer: Deliverer };

const isDeliverer = (item?: Resource): item is DelivererResource =>
  item?.deliverer !== undefined;

/** The single match, or undefined if there are none or several. */
const only = <T>(items: T[]) => (items.length === 1 ? items[0] : undefined);

/** Resolves a link to a GitOps object. Ignores cached objects of a kind that is now unreadable, as they may be stale. */
export function follow(
  view: EstateView,
  link: Link | undefined,
): DelivererResource | undefined {
  const found = link && view.resource(objectKey(link));
  return isDeliverer(found) && !view.errorOf(found) ? found : undefined;
}

export const localDeliverers = (view: EstateView): DelivererResource[] =>
  DELIVERY_KINDS.filter(kind => !view.errorOf(kind))
    .flatMap(kind => [...view.resourcesOf(kind)])
    .filter(isDeliverer)
    .filter(({ deliverer }) => !deliverer.isRemote);

function delivererByMark(view: EstateView, mark: Mark, key: string) {
  const named = (
    mark.namespace
      ? [mark]
      : [...view.resourcesOf(mark)].filter(({ name }) => name === mark.name)
  ).flatMap(link => follow(view, link) ?? []);
  return (
    only(named.filter(({ deliverer }) => deliverer.inventory?.includes(key))) ??
    only(
      named.filter(
        ({ deliverer: { isRemote, inventory } }) =>
          !isRemote && !(mark.isAmbiguous && inventory),
      ),
    )
  );
}

/** The GitOps object that applies `object`: by tracking labels or annotations or, without those, by inventory. */
export function delivererOf(
  view: EstateView,
  object: Link,
): DelivererResource | undefined {
  const key = objectKey(object);
  const marks = view.resource(key)?.marks ?? [];
  const found = marks
    .map(mark => delivererByMark(view, mark, key))
    .find(Boolean);
  if (found || marks.some(mark => !mark.isAmbiguous)) return found;
  return only(
    localDeliverers(view).filter(({ deliverer }) =>
      deliverer.inventory?.includes(key),
    ),
  );
}

/** The folders that a GitOps object applies, each with its repository's key. */
export function foldersOf(view: EstateView, { deliverer }: DelivererResource) {
  const source = follow(view, deliverer.source)?.deliverer;
  // A HelmRelease refers to a HelmChart, which refers to the repository.
  const fetched = (follow(view, source?.source)?.deliverer ?? source)?.origins;
  return (deliverer.origins ?? []).flatMap(
    ({ url = fetched?.at(0)?.url, path }) =>
      url && path ? [{ repository: repositoryKey(url), path }] : [],
  );
}

/** The GitOps object that applies the deepest folder containing `path`, in a repository that matches `isRepository`. */
export function delivererOfPath(
  view: EstateView,
  isRepository: (key: string) => boolean,
  path: string,
): DelivererResource | undefined {
  const wanted = segmentsOf(path);
  const matches = localDeliverers(view).flatMap(item =>
    foldersOf(view, item)
      .filter(({ repository }) => isRepository(repository))
      .map(folder => segmentsOf(folder.path))
      .filter(folder => folder.every((part, index) => part === wanted[index]))
      .map(folder => ({ item, depth: folder.length })),
  );
  const deepest = Math.max(...matches.map(({ depth }) => depth));
  return only([
    ...new Set(matches.filter(m => m.depth === deepest).map(m => m.item)),
  ]);
}
