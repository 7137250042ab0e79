import type { Link, Mark } from '../../model/deliverers';
import { objectKey, type EstateView } from '../../model/EstateView';
import { unique } from '../../util/json/values';
import { APPLICATION } from './argoCd';
import { deliverersIn, type DelivererResource, type HubContext } from './hubs';
import { destinationKey, repositoryKey } from './origins';
import { DELIVERY_KINDS, toolOf } from './tools';

/** The single match, or undefined if there are none or several. */
export const only = <T>(items: T[] = []) =>
  items.length === 1 ? items[0] : undefined;

const keyOn = (hub: string | undefined, link: Link) =>
  `${hub ?? ''} ${objectKey(link)}`;

/** The GitOps objects on one estate and on its hubs, indexed by what they apply to that estate. */
export class Deliverers {
  /** Those that apply to this estate. */
  readonly own: DelivererResource[];
  /** Those whose destination is not known to be any estate, and so may be this one. */
  readonly unplaced: DelivererResource[];
  /** What could not be read, such as "the Applications on hub". Any of those may apply to this estate. */
  readonly unseen: string[];
  readonly #byKey: Map<string, DelivererResource>;
  readonly #byName: Map<string, DelivererResource[]>;
  readonly #byInventory: Map<string, { item: DelivererResource }[]>;
  readonly #isOwn: (item: DelivererResource) => boolean;

  constructor(
    readonly view: EstateView,
    estate: string,
    { hubs = [], destinations = [] }: HubContext = {},
  ) {
    const { server } = view.observation;
    // A hub that is this same cluster would repeat its objects.
    const others = hubs.filter(hub => !server || hub.server !== server);
    const all = [
      ...deliverersIn(view),
      ...others.flatMap(({ name: hub, asOf, deliverers = [] }) =>
        deliverers.map(item => ({ ...item, hub, asOf })),
      ),
    ];
    this.#byKey = new Map(all.map(item => [keyOn(item.hub, item), item]));
    this.#byName = Map.groupBy(all, ({ kind, name }) => `${kind} ${name}`);
    this.unseen = [
      ...DELIVERY_KINDS.filter(
        kind => view.errorOf(kind) && toolOf(kind)?.optionalKind !== kind,
      ).map(({ kind }) => `the ${kind} objects on ${estate}`),
      ...others
        .filter(hub => !hub.deliverers)
        .map(({ name }) => `the ${APPLICATION.kind} objects on ${name}`),
    ];

    const elsewhere = new Set(
      others.flatMap(hub => hub.destinations ?? []).map(destinationKey),
    );
    const here = new Set(
      [estate, ...destinations, ...(server ? [server] : [])].map(
        destinationKey,
      ),
    );
    const isUnplaced = ({ deliverer: { destination } }: DelivererResource) =>
      destination !== undefined &&
      !here.has(destination) &&
      !elsewhere.has(destination);
    if (all.some(isUnplaced) && this.unseen.length === 0)
      for (const { deliverer } of this.#trackers().filter(isUnplaced))
        here.add(deliverer.destination ?? '');
    this.#isOwn = ({ hub, deliverer: { destination, isRemote } }) =>
      destination ? here.has(destination) : !hub && !isRemote;
    this.own = all.filter(this.#isOwn);
    this.unplaced = all.filter(isUnplaced);
    this.#byInventory = Map.groupBy(
      this.own.flatMap(item =>
        unique(item.deliverer.inventory ?? []).map(key => ({ key, item })),
      ),
      ({ key }) => key,
    );
  }

  /** Resolves a link on the cluster that holds `from`. */
  follow(from: { hub?: string }, link?: Link): DelivererResource | undefined {
    return link && this.#byKey.get(keyOn(from.hub, link));
  }

  /** The GitOps object that applies `object`: by tracking labels or annotations or, without those, by inventory. */
  of(object: Link & { hub?: string }): DelivererResource | undefined {
    const key = objectKey(object);
    if (object.hub)
      return this.follow(object, object)
        ?.marks?.filter(mark => !mark.isAmbiguous)
        .map(mark => only(this.#named(mark).filter(o => o.hub === object.hub)))
        .find(Boolean);
    const marks = this.view.resource(key)?.marks ?? [];
    const found = marks.map(mark => this.#byMark(mark, key)).find(Boolean);
    if (found || marks.some(mark => !mark.isAmbiguous)) return found;
    return only(this.#byInventory.get(key))?.item;
  }

  /** The folders that a GitOps object applies, each with its repository's key. */
  foldersOf(item: DelivererResource) {
    const source = this.follow(item, item.deliverer.source)?.deliverer;
    // A HelmRelease refers to a HelmChart, which refers to the repository.
    const fetched = (this.follow(item, source?.source)?.deliverer ?? source)
      ?.origins;
    return (item.deliverer.origins ?? []).flatMap(
      ({ url = fetched?.at(0)?.url, path, filter }) =>
        url && path ? [{ repository: repositoryKey(url), path, filter }] : [],
    );
  }

  #named({ kind, namespace, name }: Mark): DelivererResource[] {
    return (this.#byName.get(`${kind} ${name}`) ?? []).filter(
      item => !namespace || item.namespace === namespace,
    );
  }

  #byMark(mark: Mark, key: string): DelivererResource | undefined {
    const named = this.#named(mark).filter(this.#isOwn);
    return (
      only(
        named.filter(({ deliverer }) => deliverer.inventory?.includes(key)),
      ) ??
      only(
        named.filter(item => !(mark.isAmbiguous && item.deliverer.inventory)),
      )
    );
  }

  /** Those that list an object on this estate which names them in return. Their destination is this estate, whatever they call it. */
  #trackers(): DelivererResource[] {
    return [...this.#byKey.values()].filter(item =>
      item.deliverer.inventory?.some(key =>
        this.view
          .resource(key)
          ?.marks?.some(
            mark => !mark.isAmbiguous && only(this.#named(mark)) === item,
          ),
      ),
    );
  }
}
