import type { EstatePackage, Pin } from 'backstage-plugin-api-readiness-common';
import {
  frameworkOf,
  revisionKindsOf,
  selectableCompositions,
} from '../ecosystems';
import type { EstateView } from '../model/EstateView';
import { hasFix, isTemplated, shortNameOf } from '../model/images';
import type { GroupKind } from '../model/kinds';
import { PinHistoryIndex } from '../model/pinHistory';
import { projectEmbedding } from '../repository/pins/dependencies';
import type { RegisterDefect } from '../repository/register/schema';
import type { Platform, PlatformApi } from '../repository/types';
import { unique, uniqueBy } from '../util/json/values';
import { compareNames } from '../util/strings/phrases';
import type { Deliveries } from './Deliveries';
import { bareName, InstalledPackages, packageKey } from './InstalledPackages';
import {
  pinsFor,
  stateOf,
  type PackageState,
  type PinContext,
} from './packageState';

export { pinsFor, type PackageState };

/** Finds a package by its name in Git, or else by its name on the estate. */
export function findPackage<T extends EstatePackage>(
  packages: T[],
  name: string,
): T | undefined {
  return (
    packages.find(item => item.name === name) ??
    packages.find(item => item.installedAs === name)
  );
}

export function runsFix(
  { fixedIn }: RegisterDefect,
  find: (name: string) => EstatePackage | undefined,
): boolean {
  const running = fixedIn && find(fixedIn.package)?.running;
  return running ? hasFix(running, fixedIn) : false;
}

/** The last segments of a package's images, such as `provider-aws-s3`. */
const imageNamesOf = ({ pinned, requested, running }: PackageState) =>
  [pinned, requested, running].flatMap(image =>
    image ? shortNameOf(image) : [],
  );

/** A provider's kinds have its name in their group, as `s3.aws.upbound.io` has for `provider-aws-s3`. */
function isNamedAfter({ group }: GroupKind, imageName: string): boolean {
  const words = imageName
    .split('-')
    .filter(word => !['provider', 'upjet', 'family'].includes(word));
  const labels = group.split(/[.-]/);
  return words.length > 0 && words.every(word => labels.includes(word));
}

/**
 * A dependency holds where its Configuration is installed, or one of that Configuration's APIs. If Git shows no such
 * API, it holds wherever the package runs.
 */
function createDependencyTest(
  apis: PlatformApi[],
  installed: InstalledPackages,
): (pin: Pin) => boolean {
  const { view } = installed;
  const own = Map.groupBy(apis, api => api.configuration);
  return pin => {
    if (installed.hasConfiguration(pin.dependencyOf ?? '')) return true;
    return (
      own.get(pin.dependencyOf)?.some(api => view.definitionOf(api)) ??
      !!installed.activeRevision({ ...pin, name: installed.nameOf(pin, [pin]) })
    );
  };
}

/** One estate's packages, each with its pinned and its running version. */
export class PackageIndex {
  readonly #states: PackageState[];
  readonly #view: EstateView;
  readonly #byName: Map<string, PackageState>;

  constructor(
    estate: string,
    pins: Pin[],
    view: EstateView,
    platform: Partial<Platform> = {},
    deliveries?: Deliveries,
  ) {
    this.#view = view;
    const installed = new InstalledPackages(view);
    const fileOf = ({ repository, path }: Pick<Pin, 'repository' | 'path'>) =>
      `${repository}:${path}`;
    const unrendered = new Set(
      platform.failedRenders
        ?.filter(failed => !failed.estate || failed.estate === estate)
        .map(fileOf),
    );
    const context: PinContext = {
      installed,
      histories: new PinHistoryIndex(platform.pinHistories),
      isUnrendered: pin => unrendered.has(fileOf(pin)),
      deliveries,
    };
    const holds = createDependencyTest(platform.apis ?? [], installed);
    const pinned = [...Map.groupBy(pins, packageKey).values()]
      .map(group => [
        ...pinsFor(
          estate,
          group.filter(pin => !pin.dependencyOf),
        ),
        ...group.filter(pin => pin.dependencyOf && holds(pin)),
      ])
      .filter(group => group.length > 0)
      .flatMap(group => {
        const state = stateOf(group[0], group, context);
        // A templated name could be any package, and a pin that nothing applies may be a leftover. Neither is missing.
        const isOptional =
          isTemplated(state.name) ||
          group.every(pin => pin.unappliedOn?.includes(estate));
        return state.running || !isOptional ? state : [];
      });
    const present = [
      ...view.all('package'),
      ...view
        .all('revision')
        .map(({ kind, package: name }) => ({ kind, name })),
    ];
    const taken = new Set(
      pinned.map(({ kind, name, installedAs = name }) =>
        packageKey({ kind, name: installedAs }),
      ),
    );
    const unpinned = uniqueBy(present, packageKey)
      .filter(item => !taken.has(packageKey(item)))
      .map(item => ({
        ...stateOf(item, [], context),
        embeddedIn:
          item.kind === 'Function'
            ? projectEmbedding(item.name, platform.configurations)
            : undefined,
      }));
    this.#states = [...pinned, ...unpinned].sort((a, b) =>
      compareNames(a.name, b.name),
    );
    // As in `findPackage`, the first with a name in Git wins, and then the first with that name on the estate.
    const reversed = this.#states.toReversed();
    this.#byName = new Map([
      ...reversed.map(
        state => [state.installedAs ?? state.name, state] as const,
      ),
      ...reversed.map(state => [state.name, state] as const),
    ]);
  }

  /** False if the revisions of this kind of package could not be read. */
  #isReadable({ kind }: Pick<EstatePackage, 'kind'>): boolean {
    return !revisionKindsOf(kind).some(revision =>
      this.#view.errorOf(revision),
    );
  }

  list(): EstatePackage[] {
    return this.#states.map(
      ({
        isInstalled,
        isUnrendered,
        dependencies,
        isDependency,
        refusedPin,
        troubles,
        rollout,
        ...shown
      }) =>
        this.#isReadable(shown)
          ? shown
          : {
              name: shown.name,
              kind: shown.kind,
              pinned: shown.pinned,
              running: null,
              state: 'unverifiable',
            },
    );
  }

  find(name: string): PackageState | undefined {
    return this.#byName.get(name);
  }

  /** The kinds of revision that this package could be, and that could not be read. */
  unreadableKinds(name: string): { group: string; kind: string }[] {
    const known = this.find(name)?.kind;
    return (
      known ? [known] : (['Function', 'Provider', 'Configuration'] as const)
    )
      .filter(kind => !this.#isReadable({ kind }))
      .flatMap(revisionKindsOf);
  }

  isKnown(name: string): boolean {
    return this.unreadableKinds(name).length === 0;
  }

  runsFixOf(defect: RegisterDefect): boolean {
    return runsFix(defect, name => this.find(name));
  }

  /** The Configurations that should bring an API: those that the register lists, and the one that its file is built into. */
  configurationsOf({ settings, configuration }: PlatformApi): PackageState[] {
    const listed = (settings.packages ?? []).map(name => this.find(name));
    return this.#states.filter(
      state =>
        state.kind === 'Configuration' &&
        this.#isReadable(state) &&
        (listed.includes(state) ||
          (configuration !== undefined &&
            [state.name, ...imageNamesOf(state)]
              .map(bareName)
              .includes(bareName(configuration)))),
    );
  }

  /** The installed providers that are not healthy, and seem to be the ones to serve these kinds. */
  awaitedProviders(kinds: GroupKind[]): PackageState[] {
    return this.#states.filter(
      state =>
        state.kind === 'Provider' &&
        state.isInstalled &&
        !state.healthy &&
        this.#isReadable(state) &&
        kinds.some(kind => {
          const owner = this.#view.packageOwning(kind);
          // A provider that has not unpacked does not say which kinds it has.
          return owner
            ? this.find(owner) === state
            : imageNamesOf(state).some(name => isNamedAfter(kind, name));
        }),
    );
  }

  /** The packages that the API's Compositions call, that own a composed kind, or that the register lists. */
  neededBy(api: PlatformApi, composed: GroupKind[]): string[] {
    const visible = selectableCompositions(api, this.#view).flatMap(
      ({ composes }) => composes,
    );
    const names = [
      ...(frameworkOf(api).packagesNeeded?.(api, this.#view) ?? []),
      ...[...composed, ...visible].flatMap(
        kind => this.#view.packageOwning(kind) ?? [],
      ),
      ...(api.settings.packages ?? []),
    ];
    return unique(names.map(name => this.find(name)?.name ?? name));
  }
}
