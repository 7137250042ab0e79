import type { EstatePackage, Pin } from 'backstage-plugin-api-readiness-common';
import {
  frameworkOf,
  revisionKindsOf,
  selectableCompositions,
} from '../ecosystems';
import type { EstateView } from '../model/EstateView';
import { hasFix, isTemplated, parseImage } from '../model/images';
import type { GroupKind } from '../model/kinds';
import type { RegisterDefect } from '../repository/register/schema';
import type { PlatformApi } from '../repository/types';
import { unique, uniqueBy } from '../util/json/values';
import { compareNames } from '../util/strings/phrases';
import type { Deliveries } from './Deliveries';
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

/** The last segments of a package's images, such as `provider-aws-s3`. */
const imageNamesOf = ({ pinned, requested, running }: PackageState) =>
  [pinned, requested, running].flatMap(image =>
    image ? parseImage(image).path.split('/').slice(-1) : [],
  );

/** A provider's kinds have its name in their group, as `s3.aws.upbound.io` has for `provider-aws-s3`. */
function isNamedAfter({ group }: GroupKind, imageName: string): boolean {
  const words = imageName
    .split('-')
    .filter(word => !['provider', 'upjet', 'family'].includes(word));
  const labels = group.split(/[.-]/);
  return words.length > 0 && words.every(word => labels.includes(word));
}

/** One estate's packages, each with its pinned and its running version. */
export class PackageIndex {
  readonly #states: PackageState[];
  readonly #view: EstateView;

  constructor(
    estate: string,
    pins: Pin[],
    view: EstateView,
    { pinHistories, failedRenders }: PinContext = {},
    deliveries?: Deliveries,
  ) {
    this.#view = view;
    const context = {
      pinHistories,
      failedRenders: failedRenders?.filter(
        failed => !failed.estate || failed.estate === estate,
      ),
    };
    const pinned = [
      ...Map.groupBy(pins, pin => `${pin.kind}/${pin.name}`).values(),
    ]
      .map(group => pinsFor(estate, group))
      .filter(group => group.length > 0)
      .map(group => stateOf(group[0], group, view, context, deliveries))
      // A templated name could be any package, so it cannot be called missing.
      .filter(({ name, running }) => running || !isTemplated(name));
    const present = [
      ...view.all('package'),
      ...view
        .all('revision')
        .map(({ kind, package: name }) => ({ kind, name })),
    ];
    const unpinned = uniqueBy(present, ({ kind, name }) => `${kind}/${name}`)
      .filter(
        ({ kind, name }) =>
          !pinned.some(
            state =>
              state.kind === kind && (state.installedAs ?? state.name) === name,
          ),
      )
      .map(item => stateOf(item, [], view));
    this.#states = [...pinned, ...unpinned].sort((a, b) =>
      compareNames(a.name, b.name),
    );
  }

  /** False if the revisions of this kind of package could not be read. */
  #isReadable({ kind }: Pick<EstatePackage, 'kind'>): boolean {
    return !revisionKindsOf(kind).some(revision =>
      this.#view.errorOf(revision),
    );
  }

  list(): EstatePackage[] {
    return this.#states.map(
      ({ isInstalled, isUnrendered, troubles, rollout, ...shown }) =>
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
    return findPackage(this.#states, name);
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

  runsFixOf({ fixedIn }: RegisterDefect): boolean {
    const running = fixedIn && this.find(fixedIn.package)?.running;
    return running ? hasFix(running, fixedIn) : false;
  }

  /** The Configurations that should bring an API: those that the register lists, and the one that its file is built into. */
  configurationsOf({ settings, configuration }: PlatformApi): PackageState[] {
    const bare = (name: string) => name.replace(/^configuration-/, '');
    const listed = (settings.packages ?? []).map(name => this.find(name));
    return this.#states.filter(
      state =>
        state.kind === 'Configuration' &&
        this.#isReadable(state) &&
        (listed.includes(state) ||
          (configuration !== undefined &&
            [state.name, ...imageNamesOf(state)]
              .map(bare)
              .includes(bare(configuration)))),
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
