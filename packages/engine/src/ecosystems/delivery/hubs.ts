// A hub is a cluster whose Argo CD applies to other clusters. Any estate may be one.
import type { Deliverer } from '../../model/deliverers';
import { EstateView } from '../../model/EstateView';
import type { EstateReading, Resource } from '../../model/observation';
import { APPLICATION, argoCd } from './argoCd';
import { DELIVERY_KINDS } from './tools';

/** A GitOps object. @public */
export type DelivererResource = Pick<
  Resource,
  'group' | 'kind' | 'namespace' | 'name' | 'marks'
> & {
  deliverer: Deliverer;
  /** The cluster that holds it, unless that is the estate being judged. */
  hub?: string;
  /** When the snapshot of that hub was taken. */
  asOf?: string;
};

/** What one cluster shows of delivery to others. It is plain JSON. @public */
export interface HubReading {
  server?: string;
  /** Set for a snapshot. */
  asOf?: string;
  /** Absent if its Applications could not be read. */
  deliverers?: DelivererResource[];
}

/** @public */
export interface Hub extends HubReading {
  name: string;
  /** For an estate: the names and server URLs by which Argo CD may know it. */
  destinations?: string[];
}

/** What is known beyond an estate of who delivers to it. @public */
export interface HubContext {
  /** The configured hubs, and the other estates. */
  hubs?: Hub[];
  /** Names and server URLs by which Argo CD knows the estate, besides its own. */
  destinations?: string[];
}

/** All that is read of a hub that is no estate. */
export const HUB_KINDS = argoCd.kinds;

/** Leaves out cached objects of a kind that is now unreadable, as they may be stale. */
export const deliverersIn = (
  view: EstateView,
  kinds = DELIVERY_KINDS,
): DelivererResource[] =>
  kinds
    .filter(kind => !view.errorOf(kind))
    .flatMap(kind => [...view.resourcesOf(kind)])
    .flatMap(({ group, kind, namespace, name, marks, deliverer }) =>
      deliverer ? { group, kind, namespace, name, marks, deliverer } : [],
    );

export function hubReadingIn(view: EstateView): HubReading {
  const { server, source, observedAt } = view.observation;
  if (view.errorOf(APPLICATION)) return { server };
  const deliverers = deliverersIn(view, HUB_KINDS);
  return deliverers.some(({ deliverer }) => deliverer.destination)
    ? { server, deliverers, ...(source === 'snapshot' && { asOf: observedAt }) }
    : { server, deliverers: [] };
}

/** @public */
export function hubReadingOf(reading: EstateReading): HubReading {
  if ('error' in reading) return {};
  const { observation } = reading;
  const items = observation.items.filter(
    item => item.type === 'resource' && item.deliverer,
  );
  return hubReadingIn(EstateView.of({ ...observation, items }));
}

/** An estate, as the other estates see it. @public */
export const estateAsHub = (
  name: string,
  destinations: string[],
  reading: HubReading,
): Hub => ({
  ...reading,
  name,
  destinations: [name, ...destinations, reading.server ?? []].flat(),
});
