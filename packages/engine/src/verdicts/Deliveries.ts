import type {
  Delivery,
  Location,
  Pin,
} from 'backstage-plugin-api-readiness-common/internal';
import {
  delivererOf,
  delivererOfPath,
  foldersOf,
} from '../ecosystems/delivery/findDeliverer';
import { judgeDelivery } from '../ecosystems/delivery/judgeDelivery';
import { repositoryKey } from '../ecosystems/delivery/origins';
import { frameworkOf, revisionKindsOf } from '../ecosystems';
import type { Link } from '../model/deliverers';
import { objectKey, type EstateView } from '../model/EstateView';
import type { Platform, PlatformApi } from '../repository/types';

const packageLink = ({ kind, name }: Pick<Pin, 'kind' | 'name'>): Link => ({
  group: revisionKindsOf(kind)[0].group,
  kind,
  name,
});

/** Says what should bring a package or a definition from Git to one estate. Ask only where the two differ. */
export class Deliveries {
  /** Until it is, no change to a GitOps object can change a verdict. */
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
      // One that is there without marks was applied by some other means.
      (view.resource(objectKey(object))
        ? undefined
        : delivererOfPath(
            view,
            key => this.#holds(key, location),
            location.path,
          ));
    return item && judgeDelivery(view, item, object);
  }

  /** A checkout has no URL. Its repository is then the one from which the rest of it was applied. */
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
