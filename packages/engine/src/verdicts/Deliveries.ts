import {
  deliveryObjectName,
  type Delivery,
  type Location,
  type Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf, revisionKindsOf } from '../ecosystems';
import { only, type Deliverers } from '../ecosystems/delivery/Deliverers';
import { foldersFor, skippedBy } from '../ecosystems/delivery/folders';
import {
  judgeDelivery,
  type DeliveryClock,
} from '../ecosystems/delivery/judgeDelivery';
import { repositoryKey, segmentsOf } from '../ecosystems/delivery/origins';
import { toolOf } from '../ecosystems/delivery/tools';
import { describeUnseen } from '../ecosystems/delivery/wording';
import type { Link } from '../model/deliverers';
import { objectKey, type EstateView } from '../model/EstateView';
import { definedFor } from '../repository/apiIdentity';
import type { Platform, PlatformApi } from '../repository/types';
import { unique } from '../util/json/values';

const packageLink = ({ kind, name }: Pick<Pin, 'kind' | 'name'>): Link => ({
  group: revisionKindsOf(kind)[0].group,
  kind,
  name,
});

const foldersByPath = (deliverers: Deliverers) =>
  Map.groupBy(
    deliverers.own.flatMap(item =>
      deliverers.foldersOf(item).map(folder => ({ ...folder, item })),
    ),
    ({ path }) => segmentsOf(path).join('/'),
  );

/**
 * Finds the GitOps object that should deliver a package or a definition to one estate. Call it only when Git and
 * the estate differ.
 */
export class Deliveries {
  #index?: Deliverers;
  #folders?: ReturnType<typeof foldersByPath>;
  readonly #repositories = new Map<string, Set<string>>();

  constructor(
    private readonly estate: string,
    private readonly platform: Platform,
    private readonly view: EstateView,
    private readonly findDeliverers: () => Deliverers,
    readonly clock: DeliveryClock,
  ) {}

  /** While this is false, a change to a GitOps object cannot change a verdict. */
  get wasAsked(): boolean {
    return this.#index !== undefined;
  }

  get #deliverers(): Deliverers {
    return (this.#index ??= this.findDeliverers());
  }

  ofPackage(
    pin: Pin,
    installedAs: string,
    mergedAt?: string,
  ): Delivery | undefined {
    return this.#of(packageLink({ ...pin, name: installedAs }), pin, mergedAt);
  }

  /** A sentence on why `ofPackage` finds nothing for an installed package. */
  whyNone(installed: Pick<Pin, 'kind' | 'name'>, label: string): string {
    const { unseen } = this.#deliverers;
    if (unseen.length > 0) return describeUnseen(unseen, label);
    const mark = this.view
      .resource(objectKey(packageLink(installed)))
      ?.marks?.find(({ isAmbiguous }) => !isAmbiguous);
    return mark
      ? `${toolOf(mark)?.name} ${deliveryObjectName(mark)} applied ${label}, but was not found for this estate. It was deleted, or is on a cluster that is not read.`
      : `No Flux or Argo CD object was found that applies ${label}, so a merge alone may not change it.`;
  }

  ofDefinition(api: PlatformApi): Delivery | undefined {
    const location = definedFor(api, this.estate)?.location;
    return location ? this.#of(this.#definitionLink(api), location) : undefined;
  }

  #definitionLink(api: PlatformApi): Link {
    const { compositePlural } = api.definition ?? {};
    return {
      ...frameworkOf(api).definitionKind,
      name:
        this.view.definitionOf(api)?.name ??
        (compositePlural ? `${compositePlural}.${api.group}` : api.id),
    };
  }

  #of(
    object: Link,
    location: Location,
    mergedAt?: string,
  ): Delivery | undefined {
    const item =
      this.#deliverers.of(object) ??
      // An object that exists without a GitOps tool's labels was applied by other means.
      (this.view.resource(objectKey(object))
        ? undefined
        : this.#ofFile(location));
    return (
      item &&
      judgeDelivery(this.#deliverers, item, this.clock, { ...object, mergedAt })
    );
  }

  #ofFile(location: Location) {
    const segments = segmentsOf(location.path);
    this.#folders ??= foldersByPath(this.#deliverers);
    const folders = segments
      .flatMap(
        (_, depth) =>
          this.#folders?.get(segments.slice(0, depth).join('/')) ?? [],
      )
      .filter(({ repository }) => this.#holds(repository, location));
    const applying = foldersFor(folders, location.path).filter(
      folder => !skippedBy(folder, location.path),
    );
    return only(unique(applying.map(({ item }) => item)));
  }

  /**
   * A local checkout has no URL, so it is matched to the repository that the checkout's other objects were applied
   * from.
   */
  #holds(key: string, { repository, url }: Location): boolean {
    if (url && repositoryKey(url).startsWith(`${key}/`)) return true;
    const { apis, pins } = this.platform;
    const known =
      this.#repositories.get(repository) ??
      new Set(
        [
          ...pins.filter(pin => pin.repository === repository).map(packageLink),
          ...apis
            .filter(api => api.location?.repository === repository)
            .map(api => this.#definitionLink(api)),
        ]
          .flatMap(object => this.#deliverers.of(object) ?? [])
          .flatMap(item => this.#deliverers.foldersOf(item))
          .map(folder => folder.repository),
      );
    this.#repositories.set(repository, known);
    return known.has(key);
  }
}
