import { isDeepStrictEqual } from 'node:util';
import {
  estateAsHub,
  picksOf,
  type EstateStatus,
  type Hub,
  type HubReading,
} from 'api-readiness-engine';
import type { ReadinessReader } from '../state/ReadinessReader';
import { atMost } from './backgroundWork';
import { EstateFaults, type EstateFaultsOptions } from './EstateFaults';
import { EstateLeases } from './EstateLeases';
import type { LeaseQuota } from './LeaseQuota';
import { Vendors } from './Vendors';
import type { Main, WatchContext } from './workers/protocol';
import { Watcher } from './workers/Watcher';
import { WatcherPool } from './workers/WatcherPool';
import { WatcherThread } from './workers/WatcherThread';

/** In milliseconds: how long a tick waits for a watcher that is busy, or hung. */
const FOLLOW_PATIENCE = 60_000;
const CLOSE_PATIENCE = 10_000;

export interface EstateSyncOptions
  extends EstateFaultsOptions, Pick<Main, 'kubernetesPlugin'> {
  reader: ReadinessReader;
  quota: LeaseQuota;
}

/** An estate that cannot be read is unseen as a hub too, unless it delivered to no other cluster. */
function storedReading({ assessment, error }: EstateStatus): HubReading {
  const { asHub = {} } = assessment ?? {};
  return error && asHub.deliverers?.length ? { server: asHub.server } : asHub;
}

/** Keeps the rows of this replica's estates current: it holds their leases, and has watchers follow them. */
export class EstateSync {
  readonly #leases: EstateLeases;
  readonly #faults: EstateFaults;
  readonly #vendors: Vendors;
  readonly #pool: WatcherPool;
  #estateHubs: Hub[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  #isStopped = false;

  constructor(private readonly options: EstateSyncOptions) {
    const { settings, stores, quota } = options;
    const { workers, redactPatterns } = settings;
    this.#leases = new EstateLeases(stores.leases, quota, estate =>
      atMost(CLOSE_PATIENCE, this.#pool.close(estate)),
    );
    this.#faults = new EstateFaults(options);
    this.#vendors = new Vendors(settings.extensions.observers);
    const context = this.#createContext();
    this.#pool = new WatcherPool({
      size: Math.max(1, workers),
      start: onLost =>
        workers > 0
          ? new WatcherThread({ ...context, redactPatterns }, onLost)
          : new Watcher(context),
      onLost: (estates, error) =>
        this.#faults.noteWorkerLost(
          estates.flatMap(estate => this.#leases.of(estate) ?? []),
          error,
        ),
    });
  }

  /** Apart from `tick`, so that no slow estate costs a lease. */
  renewLeases(): Promise<void> {
    return this.#leases.renew().catch(error => this.#failAll(error));
  }

  refreshVendors(): Promise<void> {
    return this.#vendors.refresh(this.#leases.all.map(({ estate }) => estate));
  }

  /** Takes or hands over leases, and has the watchers notice what has changed. It never rejects. */
  async tick(): Promise<void> {
    // Leases change hands one tick at a time, but the watchers' work may overlap.
    const started = this.#queue.then(() => this.#startTick());
    this.#queue = started.catch(() => {});
    await started
      .then(({ work }) => work && atMost(FOLLOW_PATIENCE, work))
      .catch(error => this.#failAll(error));
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#queue;
    await Promise.all(
      this.#leases.all.map(({ estate }) => this.#leases.release(estate)),
    );
  }

  async #startTick(): Promise<{ work?: Promise<unknown> }> {
    const { settings, stores, reader } = this.options;
    if (this.#isStopped) return {};
    const before = this.#leases.all;
    await Promise.all(settings.estates.map(({ name }) => this.#hold(name)));
    const leases = this.#leases.all;
    if (leases.length === 0) return {};
    // Wait briefly for the vendors, or healthy instances would at first be shown as unknown.
    await this.#vendors.refresh(
      leases.filter(lease => !before.includes(lease)).map(l => l.estate),
    );

    const { platform, statuses } = await reader.state();
    const hubs = statuses.map((status, index) =>
      estateAsHub(
        status.name,
        settings.estates[index].destinations,
        storedReading(status),
      ),
    );
    if (!isDeepStrictEqual(hubs, this.#estateHubs)) this.#estateHubs = hubs;
    const assignments = leases.map(lease => ({
      lease,
      vendorRevision: this.#vendors.look(lease.estate),
      hasFault: stores.faults.estates.has(lease.estate),
    }));
    return {
      work: Promise.all([
        this.#pool.setInputs({ platform, estateHubs: this.#estateHubs }),
        this.#pool.follow(assignments),
      ]),
    };
  }

  async #hold(estate: string): Promise<void> {
    const { quota, stores } = this.options;
    try {
      // Otherwise another replica writes this estate.
      if (!(await this.#leases.hold(estate)) && quota.mayTakeMore)
        stores.faults.estates.delete(estate);
    } catch (error) {
      this.#faults.noteError(estate, error);
    }
  }

  #failAll(error: unknown): void {
    for (const { estate } of this.#leases.all)
      this.#faults.noteError(estate, error);
  }

  #createContext(): WatchContext {
    const { settings, stores, reader, logger, countError, kubernetesPlugin } =
      this.options;
    const { estates, hubs, extensions } = settings;
    const { checks, causes, observers } = extensions;
    return {
      settings: { estates, hubs, causes, picks: picksOf(observers) },
      stores,
      checks,
      reportOn: (estate, resource) => this.#vendors.reportOn(estate, resource),
      main: {
        kubernetesPlugin,
        sendPlatform: async () => {
          const platform = await reader.platform();
          // Calls arrive in order, so the asking watcher needs no answer from a busy one.
          this.#pool.setInputs({ platform }).catch(e => this.#failAll(e));
        },
        noteUnreadable: async estate => countError('estate', estate),
        noteWritten: async estate => void stores.faults.estates.delete(estate),
        noteFailure: async (estate, failure) =>
          this.#faults.noteFailure(estate, failure),
        log: async (level, text) => logger[level](settings.redact(text)),
      },
    };
  }
}
