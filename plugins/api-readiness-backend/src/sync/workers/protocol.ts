// What the main thread and a watcher say to each other. All of it must survive a structured clone.
import type {
  Cause,
  Hub,
  Platform,
  ReadinessCheck,
  ReadPlan,
  VendorResource,
  VendorView,
} from 'api-readiness-engine';
import type { EstateSettings, EstateSource } from '../../config/estates';
import type { Lease } from '../../state/LeaseStore';
import type { Stores } from '../../state/openStores';
import type { KubernetesPlugin } from '../transports';
import type { WriteFailure } from './failures';

export interface WatchSettings {
  estates: EstateSettings[];
  hubs: EstateSource[];
  causes: Cause[];
  /** The kinds and fields that the vendor observers need. */
  picks: NonNullable<ReadPlan['picks']>;
}

/** An estate that a watcher is to follow. */
export interface Assignment {
  lease: Lease;
  vendorRevision: string;
  /** Its last write failed. */
  hasFault: boolean;
}

/** What every estate is judged by. */
export interface Inputs {
  platform: Platform;
  /** Each estate, as the others see it. */
  estateHubs: Hub[];
}

/** What the main thread asks of a watcher. */
export interface Watching {
  /** Replaces the inputs that are given. */
  setInputs(inputs: Partial<Inputs>): Promise<void>;
  /** Starts on those that are new, and brings each up to date with the inputs. */
  follow(assignments: Assignment[]): Promise<void>;
  close(estate: string): Promise<void>;
}

/** What a watcher asks of the main thread. */
export interface Main {
  /** Resolves once the watcher has been given the current platform. */
  sendPlatform(): Promise<void>;
  kubernetesPlugin: KubernetesPlugin;
  noteUnreadable(estate: string): Promise<void>;
  noteWritten(estate: string): Promise<void>;
  /** Returns false if the estate had this fault already. */
  noteFailure(estate: string, failure: WriteFailure): Promise<boolean>;
  /** The text is redacted first. */
  log(level: 'info' | 'warn', text: string): Promise<void>;
}

/** All that a watcher uses. In a thread, the functions call back to the main thread. */
export interface WatchContext {
  settings: WatchSettings;
  main: Main;
  stores: Stores;
  checks: ReadinessCheck[];
  reportOn(
    estate: string,
    resource: VendorResource,
  ): ReturnType<VendorView['reportOn']>;
}
