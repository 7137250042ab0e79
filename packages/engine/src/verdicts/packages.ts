import type { EstatePackage, Pin } from 'backstage-plugin-api-readiness-common';
import {
  frameworkOf,
  revisionKindsOf,
  selectableCompositions,
} from '../ecosystems';
import { objectKey, type EstateView } from '../model/EstateView';
import {
  compareImages,
  hasFix,
  isTemplated,
  parseImage,
} from '../model/images';
import type { GroupKind } from '../model/kinds';
import type { Condition, ObservedOf } from '../model/observation';
import { changesSince, mergedAtOf } from '../model/pinHistory';
import type { RegisterDefect } from '../repository/register/schema';
import type { Platform, PlatformApi } from '../repository/types';
import { unique, uniqueBy } from '../util/json/values';
import { compareNames } from '../util/strings/phrases';
import type { Deliveries } from './Deliveries';
import { healthOf, isHealthy, rolloutOf, type Rollout } from './rollouts';

/** A package, with what Git and the estate each say of it. */
export interface PackageState extends EstatePackage {
  isInstalled: boolean;
  /** The overlay or chart that gives its pin could not be rendered. */
  isUnrendered: boolean;
  /** The package's and its revision's conditions that are not True. */
  troubles: Condition[];
  rollout?: Rollout;
}

/**
 * A rollback reactivates an old revision. Its start is then the time of its health condition, and not its
 * creation.
 */
function runningSince(revision: ObservedOf<'revision'>, view: EstateView) {
  const [type] = revisionKindsOf(revision.kind);
  const createdAt = ({ name }: { name: string }) =>
    view.resource(objectKey({ ...type, name }))?.createdAt;
  const own = createdAt(revision);
  const isNewest = view
    .all('revision')
    .filter(r => r.kind === revision.kind && r.package === revision.package)
    .every(other => (createdAt(other) ?? '') <= (own ?? ''));
  if (isNewest) return own;
  return isHealthy(revision) ? healthOf(revision).at(-1)?.changedAt : undefined;
}

/** A repository may pin a package once for each estate: in its overlay, or in a folder or file named after it. */
export function pinsFor(estate: string, all: Pin[]): Pin[] {
  const rendered = all.filter(pin => pin.estate === estate);
  if (rendered.length > 0) return rendered;
  const pins = all.filter(pin => !pin.estate && !pin.notOn?.includes(estate));
  const own = pins.filter(pin =>
    pin.path
      .toLowerCase()
      .replace(/\.\w+$/, '')
      .split('/')
      .includes(estate.toLowerCase()),
  );
  return own.length > 0 ? own : pins;
}

type PinContext = Pick<Platform, 'pinHistories' | 'failedRenders'>;

function stateOf(
  { kind, name }: Pick<Pin, 'kind' | 'name'>,
  pins: Pin[],
  view: EstateView,
  { pinHistories: histories = [], failedRenders = [] }: PinContext = {},
  deliveries?: Deliveries,
): PackageState {
  const packages = view.all('package').filter(item => item.kind === kind);
  const active = view
    .all('revision')
    .filter(revision => revision.kind === kind && revision.active);
  const isPinnedImage = (image: string) =>
    pins.some(pin => parseImage(pin.image).path === parseImage(image).path);
  const installedAs = packages.some(item => item.name === name)
    ? name
    : (active.find(r => r.package === name || isPinnedImage(r.image))
        ?.package ?? name);

  const installed = packages.find(item => item.name === installedAs);
  const revision = active.find(candidate => candidate.package === installedAs);
  const isUnrendered = pins.some(pin =>
    failedRenders.some(
      ({ repository, path }) =>
        repository === pin.repository && path === pin.path,
    ),
  );
  function compare(pin: Pin, running: string) {
    const state = compareImages(pin.image, running);
    // Without the rendered overlay or chart, the pin that the estate should run is not known.
    return state === 'drifted' && isUnrendered ? 'unverifiable' : state;
  }
  const comparisons = pins.map(pin => ({
    pin,
    state: revision ? compare(pin, revision.image) : ('missing' as const),
  }));
  const best =
    ['current', 'unverifiable']
      .map(state => comparisons.find(c => c.state === state))
      .find(Boolean) ?? comparisons.at(0);
  // Once the estate's package requests the pinned image, the GitOps tool has done its part.
  const isUndelivered =
    best &&
    ['drifted', 'missing'].includes(best.state) &&
    (!installed?.requested ||
      compareImages(best.pin.image, installed.requested) === 'drifted') &&
    !revisionKindsOf(kind).some(type => view.errorOf(type));
  return {
    name,
    kind,
    pinned: best?.pin.image ?? null,
    running: revision?.image ?? null,
    requested:
      installed?.requested === revision?.image
        ? undefined
        : installed?.requested,
    healthy: revision && isHealthy(revision),
    state: revision ? (best?.state ?? 'unverifiable') : 'missing',
    ...(revision &&
      best?.state === 'drifted' &&
      changesSince(revision.image, best.pin, histories)),
    mergedAt: best && mergedAtOf(best.pin, histories),
    runningSince: revision && runningSince(revision, view),
    delivery: isUndelivered
      ? deliveries?.ofPackage(best.pin, installedAs)
      : undefined,
    installedAs: installedAs === name ? undefined : installedAs,
    isInstalled: installed !== undefined,
    isUnrendered,
    rollout: installed && rolloutOf(installed, view),
    troubles: [
      ...(revision ? healthOf(revision) : []),
      ...(installed?.conditions ?? []).filter(
        ({ type }) => type === 'Healthy' || type === 'Installed',
      ),
    ].filter(({ status }) => status !== 'True'),
  };
}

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
