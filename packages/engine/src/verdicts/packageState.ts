// Compares one package's pins with what an estate runs.
import type { EstatePackage, Pin } from 'backstage-plugin-api-readiness-common';
import { revisionKindsOf } from '../ecosystems';
import { objectKey } from '../model/EstateView';
import {
  compareDependency,
  compareImages,
  isPlaceholder,
} from '../model/images';
import type { Condition, ObservedOf } from '../model/observation';
import type { PinHistoryIndex } from '../model/pinHistory';
import type { Deliveries } from './Deliveries';
import type { InstalledPackages } from './InstalledPackages';
import { healthOf, isHealthy, rolloutOf, type Rollout } from './rollouts';

/** A package, with what Git and the estate each say of it. */
export interface PackageState extends EstatePackage {
  isInstalled: boolean;
  /** The overlay or chart that gives its pin could not be rendered. */
  isUnrendered: boolean;
  /** The entries of `dependsOn` that hold on this estate. */
  dependencies: Pin[];
  /** `pinned` is one of them. */
  isDependency: boolean;
  /** Git's own pin of the package, if a dependency rules that version out. */
  refusedPin?: Pin;
  /** The package's and its revision's conditions that are not True. */
  troubles: Condition[];
  rollout?: Rollout;
}

/**
 * A rollback reactivates an old revision. Its start is then the time of its health condition, and not its
 * creation.
 */
function runningSince(
  revision: ObservedOf<'revision'>,
  installed: InstalledPackages,
) {
  const { view } = installed;
  const [type] = revisionKindsOf(revision.kind);
  const createdAt = ({ name }: { name: string }) =>
    view.resource(objectKey({ ...type, name }))?.createdAt;
  const own = createdAt(revision);
  const isNewest = installed
    .revisions({ kind: revision.kind, name: revision.package })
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

export interface PinContext {
  installed: InstalledPackages;
  histories: PinHistoryIndex;
  isUnrendered(pin: Pin): boolean;
  deliveries?: Deliveries;
}

/**
 * The pin that decides a package's state. One of the estate's own pins must be met, and every dependency.
 */
function decidingPin(
  pins: Pin[],
  running: string | undefined,
  isUnrendered: boolean,
) {
  function compare(pin: Pin): EstatePackage['state'] {
    if (running === undefined) return 'missing';
    if (pin.dependencyOf) return compareDependency(pin.image, running);
    const state = compareImages(pin.image, running);
    // Without the rendered overlay or chart, the pin that the estate should run is not known.
    return state === 'drifted' && isUnrendered ? 'unverifiable' : state;
  }
  const all = pins.map(pin => ({ pin, state: compare(pin) }));
  const [own, required] = [
    all.filter(({ pin }) => !pin.dependencyOf),
    all.filter(({ pin }) => pin.dependencyOf),
  ];
  const first = (among: typeof all, ...states: string[]) =>
    states.map(state => among.find(c => c.state === state)).find(Boolean) ??
    among.at(0);
  const best = first(own, 'current', 'unverifiable');
  const worst = first(required, 'drifted', 'unverifiable');
  return worst?.state === 'drifted' && best?.state !== 'drifted'
    ? worst
    : (best ?? worst);
}

export function stateOf(
  { kind, name }: Pick<Pin, 'kind' | 'name'>,
  pins: Pin[],
  context: PinContext,
): PackageState {
  const { installed: onEstate, histories, deliveries } = context;
  const { view } = onEstate;
  const installedAs = onEstate.nameOf({ kind, name }, pins);
  const installed = onEstate.package({ kind, name: installedAs });
  const revision = onEstate.activeRevision({ kind, name: installedAs });
  const isUnrendered = pins.some(context.isUnrendered);
  const best = decidingPin(pins, revision?.image, isUnrendered);
  const dependencies = pins.filter(pin => pin.dependencyOf);
  const own = pins.filter(pin => !pin.dependencyOf);
  const isRefused = ({ image }: Pin) =>
    !isPlaceholder(image) &&
    dependencies.some(
      required => compareDependency(required.image, image) === 'drifted',
    );
  // Once the estate's package requests the pinned image, the GitOps tool has done its part.
  const isUndelivered =
    best &&
    !best.pin.dependencyOf &&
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
      histories.changesSince(revision.image, best.pin)),
    mergedAt: best && histories.mergedAt(best.pin),
    runningSince: revision && runningSince(revision, onEstate),
    delivery: isUndelivered
      ? deliveries?.ofPackage(
          best.pin,
          installedAs,
          histories.mergedAt(best.pin),
        )
      : undefined,
    installedAs: installedAs === name ? undefined : installedAs,
    isInstalled: installed !== undefined,
    isUnrendered,
    dependencies,
    isDependency: best?.pin.dependencyOf !== undefined,
    refusedPin: own.every(isRefused) ? own.at(0) : undefined,
    rollout:
      installed && rolloutOf(installed, onEstate.revisions(installed), view),
    troubles: [
      ...(revision ? healthOf(revision) : []),
      ...(installed?.conditions ?? []).filter(
        ({ type }) => type === 'Healthy' || type === 'Installed',
      ),
    ].filter(({ status }) => status !== 'True'),
  };
}
