import {
  EstateObservers,
  type VendorObserver,
  type VendorResource,
  type VendorView,
} from 'api-readiness-engine';
import { atMost } from './backgroundWork';

/** In milliseconds. A slower refresh goes on in the background. */
const PATIENCE = 5000;

interface Observed {
  observers: EstateObservers;
  refreshing: Set<VendorObserver>;
  view?: VendorView;
}

/** What the vendor observers say of each estate. They are modules' code, so they stay in the main thread. */
export class Vendors {
  readonly #byEstate = new Map<string, Observed>();

  constructor(private readonly observers: VendorObserver[]) {}

  /** A slow vendor delays neither another vendor nor another estate. */
  async refresh(estates: string[]): Promise<void> {
    const refreshes = estates.flatMap(estate => {
      const { observers, refreshing } = this.#of(estate);
      return this.observers
        .filter(observer => !refreshing.has(observer))
        .map(async observer => {
          refreshing.add(observer);
          await observers.refresh(observer);
          refreshing.delete(observer);
        });
    });
    await atMost(PATIENCE, Promise.all(refreshes));
  }

  /** Takes the view that `reportOn` answers from, and returns its revision. */
  look(estate: string): string {
    const observed = this.#of(estate);
    return (observed.view = observed.observers.view()).revision;
  }

  reportOn(
    estate: string,
    resource: VendorResource,
  ): ReturnType<VendorView['reportOn']> {
    return this.#of(estate).view?.reportOn(resource);
  }

  #of(estate: string): Observed {
    const observed = this.#byEstate.get(estate) ?? {
      observers: new EstateObservers(estate, this.observers),
      refreshing: new Set(),
    };
    this.#byEstate.set(estate, observed);
    return observed;
  }
}
