import type { VendorReport } from '../trees/vendor';

/** A Kubernetes object of one of an observer's kinds. @public */
export interface VendorResource {
  readonly group: string;
  readonly kind: string;
  readonly namespace?: string;
  readonly name: string;
  /** The values of the observer's `fields` that the object has. */
  readonly picked?: Readonly<Record<string, string | number>>;
}

/** What an observer last read, for one estate. @public */
export interface ObserverView {
  /** Must change whenever a report could. Every instance of the estate is then judged again. */
  revision: string;
  /** Answers from memory. Nothing for a resource that the observer does not cover. */
  reportOn(resource: VendorResource): Omit<VendorReport, 'vendor'> | undefined;
}

/** Asks a vendor about the things behind managed resources. It may only read. @public */
export interface VendorObserver {
  /** The vendor's name, as it is shown. */
  readonly vendor: string;
  /** The kinds to report on. A kind has one observer at most. */
  readonly kinds: { group: string; kind: string }[];
  /** Names and numbers to keep of those objects, each by the paths where it may be. */
  readonly fields?: Record<string, string[][]>;
  /** Called every five seconds for each estate. It should ask the vendor only when that is due. */
  refresh(estate: string, signal: AbortSignal): Promise<void>;
  viewFrom(estate: string): ObserverView;
}
