import { isDeepStrictEqual } from 'node:util';
import { Deliverers } from '../ecosystems/delivery/Deliverers';
import { hubReadingIn, type HubContext } from '../ecosystems/delivery/hubs';
import { DeliveryClock } from '../ecosystems/delivery/judgeDelivery';
import { repositoryDeliveries } from '../ecosystems/delivery/repositoryDeliveries';
import type { Deliverer } from '../model/deliverers';
import type { EstateView } from '../model/EstateView';
import type { Change, Observed } from '../model/observation';
import type { Platform } from '../repository/types';
import { Deliveries } from './Deliveries';
import type { EstateAssessment } from './types';

const delivererIn = (items: Observed[]) =>
  items.flatMap(item =>
    item.type === 'resource' && item.deliverer
      ? [item.deliverer, item.marks]
      : [],
  );

/** Follows one estate's GitOps objects and hubs between assessments. They change all the time, and matter only while Git and the estate differ. */
export class DeliveryTracker {
  readonly #rolloutStarts = new WeakMap<Deliverer, number>();
  #deliveries?: Deliveries;
  #context: HubContext = {};
  #now = 0;
  #hasChanged = false;

  constructor(private readonly estate: string) {}

  /** Whether the verdicts rest on deliveries that have changed, or have become overdue. */
  get isOutdated(): boolean {
    const { wasAsked, clock } = this.#deliveries ?? {};
    return (
      wasAsked === true &&
      (this.#hasChanged || (clock?.dueAt ?? 0) <= this.#now)
    );
  }

  noteChange({ before, after }: Change): void {
    if (this.#deliveries?.wasAsked)
      this.#hasChanged ||= !isDeepStrictEqual(
        delivererIn(before),
        delivererIn(after),
      );
  }

  /** Call this before each assessment. */
  advance(
    { observation }: EstateView,
    { hubs, destinations }: HubContext,
    time: number,
  ): void {
    if (this.#deliveries?.wasAsked && hubs !== this.#context.hubs)
      this.#hasChanged = true;
    this.#context = { hubs, destinations };
    // A snapshot does not show that a rollout went on after it was taken.
    this.#now = Math.min(time, Date.parse(observation.observedAt));
    if (this.#deliveries) this.#deliveries.clock.now = this.#now;
  }

  renew(platform: Platform, view: EstateView): Deliveries {
    this.#hasChanged = false;
    return (this.#deliveries = new Deliveries(
      this.estate,
      platform,
      view,
      () => this.#deliverers(view),
      this.#clock(),
    ));
  }

  /** What other replicas need, to follow requests and to judge the estates that this one delivers to. */
  report(
    view: EstateView,
    requestsUrl?: string,
  ): Pick<EstateAssessment, 'requestDeliveries' | 'asHub'> {
    return {
      ...(requestsUrl && {
        requestDeliveries: repositoryDeliveries(
          this.#deliverers(view),
          requestsUrl,
          this.#clock(),
        ),
      }),
      ...(this.#context.hubs?.length && { asHub: hubReadingIn(view) }),
    };
  }

  #deliverers(view: EstateView): Deliverers {
    return new Deliverers(view, this.estate, this.#context);
  }

  #clock(): DeliveryClock {
    return new DeliveryClock(this.#now, this.#rolloutStarts);
  }
}
