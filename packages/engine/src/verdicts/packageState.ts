// Compares one package's pins with what an estate runs.
import type { EstatePackage, Pin } from 'backstage-plugin-api-readiness-common';
import { revisionKindsOf } from '../ecosystems';
import { objectKey, type EstateView } from '../model/EstateView';
import { compareImages, parseImage } from '../model/images';
import type { Condition, ObservedOf } from '../model/observation';
import { changesSince, mergedAtOf } from '../model/pinHistory';
import type { Platform } from '../repository/types';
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

export type PinContext = Pick<Platform, 'pinHistories' | 'failedRenders'>;

export function stateOf(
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
