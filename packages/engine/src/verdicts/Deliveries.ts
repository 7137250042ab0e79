import type {
  Delivery,
  Location,
  Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf, revisionKindsOf } from '../ecosystems';
import {
  delivererOf,
  delivererOfPath,
  foldersOf,
} from '../ecosystems/delivery/findDeliverer';
import { judgeDelivery } from '../ecosystems/delivery/judgeDelivery';
import { repositoryKey } from '../ecosystems/delivery/origins';
import type { Link } from '../model/deliverers';
import { objectKey, type EstateView } from '../model/EstateView';
import type { Platform, PlatformApi } from '../repository/types';

const packageLink = ({ kind, name }: Pick<Pin, 'kind' | 'name'>): Link => ({
  group: revisionKindsOf(kind)[0].group,
  kind,
  name,
});

/**
 * Finds the GitOps object that should deliver a package or a definition to one estate. Call it only when Git and
 * the estate differ.
 */
export class Deliveries {
  /** While this is false, a change to a GitOps object cannot change a verdict. */
  wasAsked = false;
  readonly #repositories = new Map<string, Set<string>>();

  constructor(
    private readonly estate: string,
    private readonly platform: Platform,
    private readonly view: EstateView,
  ) {}

  ofPackage(pin: Pin, installedAs = pin.name): Delivery | undefined {
    return this.#of(packageLink({ ...pin, name: installedAs }), pin);
  }

  ofDefinition(api: PlatformApi): Delivery | undefined {
    const own = api.variants?.find(({ estate }) => estate === this.estate);
    const location = own?.location ?? (!api.isOnlyInOverlays && api.location);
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

  #of(object: Link, location: Location): Delivery | undefined {
    this.wasAsked = true;
    const { view } = this;
    const item =
      delivererOf(view, object) ??
      // An object that exists without a GitOps tool's labels was applied by other means.
      (view.resource(objectKey(object))
        ? undefined
        : delivererOfPath(
            view,
            key => this.#holds(key, location),
            location.path,
          ));
    return item && judgeDelivery(view, item, object);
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
          .flatMap(object => delivererOf(this.view, object) ?? [])
          .flatMap(item => foldersOf(this.view, item))
          .map(folder => folder.repository),
      );
    this.#repositories.set(repository, known);
    return known.has(key);
  }
}
