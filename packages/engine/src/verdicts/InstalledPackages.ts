import type { Pin } from 'backstage-plugin-api-readiness-common';
import type { EstateView } from '../model/EstateView';
import { installedNameOf, shortNameOf, parseImage } from '../model/images';
import type { ObservedOf } from '../model/observation';
import { sourceOf } from '../repository/pins/dependencies';

type Named = Pick<Pin, 'kind' | 'name'>;

export const packageKey = ({ kind, name }: Named): string => `${kind}/${name}`;

/** A Configuration is often installed with or without this prefix. */
export const bareName = (name: string): string =>
  name.replace(/^configuration-/, '');

/** Looks up an estate's packages and their revisions. */
export class InstalledPackages {
  readonly #packages;
  readonly #revisions;
  readonly #activeByImage;
  readonly #configurations;

  constructor(readonly view: EstateView) {
    const revisions = view.all('revision');
    const active = revisions.filter(revision => revision.active);
    this.#packages = new Map(
      view.all('package').map(item => [packageKey(item), item]),
    );
    this.#revisions = Map.groupBy(revisions, ({ kind, package: name }) =>
      packageKey({ kind, name }),
    );
    this.#activeByImage = Map.groupBy(
      active,
      ({ kind, image }) => `${kind}/${shortNameOf(image)}`,
    );
    this.#configurations = new Set(
      [
        ...view.all('package').map(({ kind, name, requested = '' }) => ({
          kind,
          name,
          image: requested,
        })),
        ...active.map(({ kind, package: name, image }) => ({
          kind,
          name,
          image,
        })),
      ]
        .filter(({ kind }) => kind === 'Configuration')
        .flatMap(({ name, image }) => [name, shortNameOf(image)].map(bareName)),
    );
  }

  package(named: Named): ObservedOf<'package'> | undefined {
    return this.#packages.get(packageKey(named));
  }

  revisions(named: Named): ObservedOf<'revision'>[] {
    return this.#revisions.get(packageKey(named)) ?? [];
  }

  activeRevision(named: Named): ObservedOf<'revision'> | undefined {
    return this.revisions(named).find(({ active }) => active);
  }

  hasConfiguration(name: string): boolean {
    return this.#configurations.has(bareName(name));
  }

  /** A package's name on the estate: its name in Git, or else that of a package with a pinned image. */
  nameOf({ kind, name }: Named, pins: Pin[]): string {
    if (this.package({ kind, name }) || this.activeRevision({ kind, name }))
      return name;
    for (const pin of pins) {
      const namesakes =
        this.#activeByImage.get(`${kind}/${shortNameOf(pin.image)}`) ?? [];
      // A mirror may put its own folders in front of the path.
      const found =
        namesakes.find(revision => sourceOf(revision) === sourceOf(pin)) ??
        namesakes.find(
          ({ image }) =>
            pin.dependencyOf &&
            parseImage(image).path.endsWith(`/${parseImage(pin.image).path}`),
        );
      if (found) return found.package;
    }
    const dependency = pins.find(pin => pin.dependencyOf);
    const long = dependency && installedNameOf(dependency.image);
    return long && this.package({ kind, name: long }) ? long : name;
  }
}
