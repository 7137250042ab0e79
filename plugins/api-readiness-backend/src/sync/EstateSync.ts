import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  AccessReviewer,
  errorMessage,
  EstateObservers,
  needsSameReading,
  planFor,
  settlePlatform,
  type EstateReading,
  type Hub,
  type KubeTransport,
  type Platform,
  type ReadPlan,
  type VendorObserver,
} from 'api-readiness-engine';
import {
  destinationsOf,
  type EstateSettings,
  type LiveEstateSettings,
} from '../config/estates';
import type { Settings } from '../config/settings';
import type { CountSyncError } from '../routes/metrics';
import { LeaseLostError, type Lease } from '../state/LeaseStore';
import type { Stores } from '../state/openStores';
import type { PlatformReader } from '../state/PlatformReader';
import { describeWriteFault } from '../state/WriteFaults';
import { watchForSetback } from './clockCorrection';
import { EstateWriter } from './EstateWriter';
import { liveFeed, snapshotFeed, type Feed } from './feeds';
import type { Hubs } from './Hubs';
import { LeaseQuota } from './LeaseQuota';

export interface EstateSyncOptions {
  settings: Settings;
  stores: Stores;
  reader: PlatformReader;
  transportFor(estate: LiveEstateSettings): KubeTransport;
  quota: LeaseQuota;
  hubs: Hubs;
  countError: CountSyncError;
  logger: LoggerService;
}

/** What exists only while this process holds the estate's lease. */
interface LeaseState {
  feed: Feed;
  writer: EstateWriter;
  platform: Platform;
  hubs: Hub[];
  reviewer?: AccessReviewer;
  wasClockSetBack(): boolean;
}

// We keep our own leases: Backstage's scheduler locks one run of a task, and a watch must stay on one replica between runs.
/** Keeps one estate's rows current, on whichever replica holds its lease. */
export class EstateSync {
  #lease?: Lease;
  #isOverQuota = false;
  #leaseState?: LeaseState;
  #queue: Promise<void> = Promise.resolve();
  #isStopped = false;
  #vendorRevision = '';
  readonly #observers: EstateObservers;

  constructor(
    private readonly estate: EstateSettings,
    private readonly options: EstateSyncOptions,
  ) {
    this.#observers = new EstateObservers(
      estate.name,
      options.settings.extensions.observers,
    );
  }

  /** Renews or takes the lease, and notices changes in Git. Calls run one after another. */
  tick(): Promise<void> {
    this.#queue = this.#queue
      .then(() => this.#tick())
      .catch(error => this.#fail(error));
    return this.#queue;
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#queue;
    await this.#releaseLease();
  }

  /** Keeps, takes or hands over the lease, and says whether this process now holds it. */
  async #holdLease(): Promise<boolean> {
    const { quota, stores } = this.options;
    const { name } = this.estate;
    // A lease that was taken over quota, because no other replica took it, is kept.
    if (
      this.#lease &&
      (quota.reserve(name) || this.#isOverQuota) &&
      (await stores.leases.renew(this.#lease))
    )
      return true;
    await this.#releaseLease();

    // Each lease gets a new holder id, so that a late write under the previous lease is rejected.
    const lease = { estate: name, holder: randomUUID() };
    const isTaken = await quota.take(name, hasRoom => {
      this.#isOverQuota = !hasRoom;
      return stores.leases.take(lease, !hasRoom);
    });
    if (isTaken) this.#lease = lease;
    return isTaken;
  }

  async #releaseLease(): Promise<void> {
    const [leaseState, lease] = [this.#leaseState, this.#lease];
    this.#leaseState = this.#lease = undefined;
    await leaseState?.feed.stop();
    if (lease) await this.options.stores.leases.release(lease);
  }

  async #tick(): Promise<void> {
    if (this.#isStopped) return;
    const { quota, stores } = this.options;
    // The feed's timers and the writer's history are then in the future, so both start again.
    if (this.#leaseState?.wasClockSetBack()) await this.#releaseLease();
    if (!(await this.#holdLease()) || !this.#lease) {
      // Another replica writes this estate.
      if (quota.mayTakeMore) stores.faults.estates.delete(this.estate.name);
      return;
    }
    const leaseState = (this.#leaseState ??= await this.#startLeaseState(
      this.#lease,
    ));
    const hubs = await this.options.hubs.of(this.estate.name);
    const hasNewHubs = hubs !== leaseState.hubs;
    leaseState.hubs = hubs;
    // A snapshot would otherwise not be written again for a minute.
    if (
      hasNewHubs ||
      (leaseState.feed.poll && stores.faults.estates.has(this.estate.name))
    )
      leaseState.feed.setPlan(this.#planFor(leaseState.platform));
    await settlePlatform(await this.#followPlatform(leaseState), async () => {
      await leaseState.feed.poll?.();
      return leaseState.platform;
    });
  }

  async #startLeaseState(lease: Lease): Promise<LeaseState> {
    const { estate, options } = this;
    const writer = await EstateWriter.open(
      lease,
      options.stores,
      'snapshot' in estate ? 'snapshot' : 'live',
    );
    // Wait briefly for the vendors, or healthy instances would at first be shown as unknown.
    await Promise.race([
      Promise.all(
        options.settings.extensions.observers.map(observer =>
          this.#observers.refresh(observer),
        ),
      ),
      sleep(5000, undefined, { ref: false }),
    ]);
    const platform = await options.reader.platform();
    const plan = this.#planFor(platform);
    const feedOptions = {
      plan,
      onReading: (reading: EstateReading) => this.#record(reading),
    };
    const { clock } = options.stores;
    const hubs = await options.hubs.of(estate.name);
    const parts = {
      writer,
      platform,
      hubs,
      wasClockSetBack: watchForSetback(clock),
    };
    if ('snapshot' in estate)
      return {
        ...parts,
        feed: snapshotFeed(estate.snapshot, feedOptions, text =>
          options.logger.warn(options.settings.redact(text)),
        ),
      };
    const transport = options.transportFor(estate);
    return {
      ...parts,
      feed: liveFeed(transport, feedOptions, () => clock.now() - Date.now()),
      reviewer: new AccessReviewer(transport),
    };
  }

  #planFor(platform: Platform): ReadPlan {
    return { ...planFor(platform), picks: this.#observers.picks };
  }

  /** Runs as its own task, so that a slow vendor delays neither the lease nor another vendor. */
  async refreshObserver(observer: VendorObserver): Promise<void> {
    if (!this.#leaseState) return;
    await this.#observers.refresh(observer);
    const { revision } = this.#observers.view();
    if (revision !== this.#vendorRevision)
      this.#leaseState?.feed.setPlan(this.#planFor(this.#leaseState.platform));
    this.#vendorRevision = revision;
  }

  async #followPlatform(leaseState: LeaseState): Promise<Platform> {
    const platform = await this.options.reader.platform();
    if (platform !== leaseState.platform) {
      leaseState.platform = platform;
      leaseState.feed.setPlan(this.#planFor(platform));
    }
    return platform;
  }

  /** If the write fails, its changes are written with the feed's next reading. */
  async #record(reading: EstateReading): Promise<void> {
    const leaseState = this.#leaseState;
    if (!leaseState || leaseState.wasClockSetBack()) return;
    const { writer, platform: readFor } = leaseState;
    const { logger, settings, stores } = this.options;
    const {
      extensions: { checks, causes },
      redact,
    } = settings;
    const { name } = this.estate;
    try {
      if ('error' in reading) {
        this.options.countError('estate', name);
        if (!writer.isUnreadable)
          logger.warn(
            `The estate ${name} cannot be read. ${reading.error.message} ${redact(reading.error.detail ?? '')}`,
          );
        await writer.writeError(reading.error);
        stores.faults.estates.delete(name);
        return;
      }
      writer.receive(reading);
      await writer.writeDefinitionsAndRbac();
      await this.#followPlatform(leaseState);
      // A reading made under the previous plan may lack a kind. The feed is already reading again.
      if (!needsSameReading(readFor, leaseState.platform)) return;
      if (writer.isUnreadable)
        logger.info(`The estate ${name} can be read again.`);
      await writer.writeAssessment(
        {
          platform: leaseState.platform,
          vendor: this.#observers.view(),
          extensions: { checks, causes },
          requestsUrl: this.estate.requests?.url,
          hubs: leaseState.hubs,
          destinations: destinationsOf(this.estate),
        },
        leaseState.reviewer,
      );
      stores.faults.estates.delete(name);
    } catch (error) {
      const isNew = !stores.faults.estates.has(name);
      this.#fail(error);
      if (isNew)
        await writer.writeFault(describeWriteFault(error)).catch(() => {});
    }
  }

  /** What is stored is now out of date, so the estate is unknown until a write works. */
  #fail(error: unknown): void {
    if (!(error instanceof LeaseLostError))
      this.options.stores.faults.estates.set(
        this.estate.name,
        describeWriteFault(error),
      );
    this.options.countError('database', this.estate.name);
    // Keep the end of the message: Knex puts the whole statement, with its values, before the database's error.
    const message = this.options.settings
      .redact(errorMessage(error))
      .slice(-500);
    this.options.logger.warn(
      `The estate ${this.estate.name} could not be stored: ${message}`,
    );
  }
}
