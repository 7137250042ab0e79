import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  AccessReviewer,
  errorMessage,
  fingerprint,
  GrafanaObserver,
  planFor,
  type EstateReading,
  type KubeTransport,
  type Platform,
  type ReadPlan,
} from 'api-readiness-engine';
import type { EstateSettings, LiveEstateSettings } from '../config/estates';
import type { Settings } from '../config/settings';
import type { Lease } from '../database/EstateStore';
import type { Stores } from '../database/openStores';
import type { ReadinessReader } from '../service/ReadinessReader';
import { EstateWriter } from './EstateWriter';
import { liveFeed, snapshotFeed, type Feed } from './feeds';

export interface EstateSyncOptions {
  settings: Settings;
  stores: Stores;
  reader: ReadinessReader;
  transportFor(estate: LiveEstateSettings): KubeTransport;
  grafana: GrafanaObserver;
  logger: LoggerService;
}

/** What exists only while this process holds the estate's lease. */
interface Tenure {
  feed: Feed;
  writer: EstateWriter;
  platform: Platform;
  planKey: string;
  reviewer?: AccessReviewer;
}

/** Keeps one estate's rows current, on whichever replica holds its lease. */
export class EstateSync {
  readonly #lease: Lease;
  #tenure?: Tenure;
  #turn: Promise<void> = Promise.resolve();
  #isStopped = false;
  #vendorRevision = '';

  constructor(
    private readonly estate: EstateSettings,
    private readonly options: EstateSyncOptions,
  ) {
    this.#lease = { estate: estate.name, holder: randomUUID() };
  }

  /** Renews or takes the lease, and notices changes in Git. Calls run one after another. */
  tick(): Promise<void> {
    this.#turn = this.#turn
      .then(() => this.#tick())
      .catch(error => this.#warn(error));
    return this.#turn;
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#turn;
    await this.#endTenure();
    await this.options.stores.estates.release(this.#lease);
  }

  async #tick(): Promise<void> {
    if (this.#isStopped) return;
    const claim = await this.options.stores.estates.claim(this.#lease);
    if (claim !== 'kept') await this.#endTenure();
    if (claim === 'refused') return;

    const tenure = (this.#tenure ??= await this.#startTenure());
    // A snapshot's own XRDs can change the plan, and it is then read once more.
    for (let planKey; planKey !== tenure.planKey;) {
      await this.#followPlatform(tenure);
      planKey = tenure.planKey;
      await tenure.feed.poll?.();
    }
  }

  async #startTenure(): Promise<Tenure> {
    const { estate, options } = this;
    const writer = await EstateWriter.open(
      this.#lease,
      options.stores,
      !('snapshot' in estate),
    );
    // Judged before a vendor has answered, healthy instances would be unknown for a moment.
    await Promise.race([
      options.grafana.refresh(estate.name),
      sleep(5000, undefined, { ref: false }),
    ]);
    const platform = await options.reader.platform();
    const plan = this.#planFor(platform);
    const feedOptions = {
      plan,
      redact: options.settings.redact,
      onReading: (reading: EstateReading) => this.#record(reading),
    };
    const parts = { writer, platform, planKey: fingerprint(plan) };
    if ('snapshot' in estate)
      return { ...parts, feed: snapshotFeed(estate.snapshot, feedOptions) };
    const transport = options.transportFor(estate);
    return {
      ...parts,
      feed: liveFeed(transport, feedOptions),
      reviewer: new AccessReviewer(transport),
    };
  }

  #planFor(platform: Platform): ReadPlan {
    return {
      ...planFor(platform),
      picks: this.options.grafana.picksFor(this.estate.name),
    };
  }

  /** A vendor is slow to answer at times, so this has a task of its own, and holds no lease up. */
  async askVendors(): Promise<void> {
    const { grafana } = this.options;
    if (!this.#tenure) return;
    await grafana.refresh(this.estate.name);
    const { revision } = grafana.viewFrom(this.estate.name);
    if (revision !== this.#vendorRevision)
      this.#tenure?.feed.setPlan(this.#planFor(this.#tenure.platform));
    this.#vendorRevision = revision;
  }

  async #endTenure(): Promise<void> {
    const tenure = this.#tenure;
    this.#tenure = undefined;
    await tenure?.feed.stop();
  }

  async #followPlatform(tenure: Tenure): Promise<void> {
    const platform = await this.options.reader.platform();
    if (platform === tenure.platform) return;
    const plan = this.#planFor(platform);
    tenure.platform = platform;
    tenure.planKey = fingerprint(plan);
    tenure.feed.setPlan(plan);
  }

  /** A write that fails is not retried: the feed's next reading replaces it. */
  async #record(reading: EstateReading): Promise<void> {
    const tenure = this.#tenure;
    if (!tenure) return;
    const { writer, planKey } = tenure;
    const { logger } = this.options;
    const { name } = this.estate;
    try {
      if ('error' in reading) {
        if (!writer.isUnreadable)
          logger.warn(
            `The estate ${name} cannot be read. ${reading.error.message} ${reading.error.detail ?? ''}`,
          );
        await writer.writeError(reading.error);
        return;
      }
      await writer.writeDefinitions(reading.observation);
      await this.#followPlatform(tenure);
      // What was read under another plan may lack a kind. The feed is already reading again.
      if (tenure.planKey !== planKey) return;
      if (writer.isUnreadable)
        logger.info(`The estate ${name} can be read again.`);
      const { observation } = reading;
      await writer.writeAccess(observation);
      await writer.writeAssessment(
        {
          platform: tenure.platform,
          observation,
          vendor: this.options.grafana.viewFrom(name),
        },
        tenure.reviewer,
      );
    } catch (error) {
      this.#warn(error);
    }
  }

  #warn(error: unknown): void {
    // Knex puts the whole statement, values and all, before the database's own words.
    const message = this.options.settings
      .redact(errorMessage(error))
      .slice(-500);
    this.options.logger.warn(
      `The estate ${this.estate.name} could not be stored: ${message}`,
    );
  }
}
