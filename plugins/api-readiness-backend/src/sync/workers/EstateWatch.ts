import {
  AccessReviewer,
  isSameKind,
  needsSameReading,
  planFor,
  settlePlatform,
  type EstateReading,
  type Hub,
  type KubeTransport,
  type Platform,
  type ReadPlan,
  type VendorView,
} from 'api-readiness-engine';
import type { EstateSettings, LiveEstateSettings } from '../../config/estates';
import { watchForSetback } from '../clockCorrection';
import { EstateWriter } from '../EstateWriter';
import { writeFailureOf } from './failures';
import { liveFeed, snapshotFeed, type Feed } from './feeds';
import type { Assignment, WatchContext } from './protocol';

export interface EstateWatchOptions extends WatchContext {
  platform(): Platform;
  hubsOf(estate: string): Hub[];
  transportFor(estate: LiveEstateSettings): KubeTransport;
}

/** What exists only while the estate is being read. */
interface Session {
  feed: Feed;
  writer: EstateWriter;
  platform: Platform;
  hubs: Hub[];
  vendorRevision: string;
  /** The main thread shows the estate as unknown, until it is told that a write has worked. */
  hasFault?: boolean;
  reviewer?: AccessReviewer;
  wasClockSetBack(): boolean;
}

function noteFault(session: Session): void {
  session.hasFault = true;
  session.writer.noteFault();
}

/** Reads, judges and writes one estate, under one lease. */
export class EstateWatch {
  #session?: Session;
  #queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly estate: EstateSettings,
    private readonly options: EstateWatchOptions,
  ) {}

  /** Notices changes in Git, the hubs and the vendors. Calls run one after another. */
  follow(assignment: Assignment, hubsRead: Promise<void>): Promise<void> {
    this.#queue = this.#queue
      .then(() => hubsRead)
      .then(() => this.#follow(assignment))
      .catch(async error => {
        await this.options.main.noteFailure(
          this.estate.name,
          writeFailureOf(error),
        );
      });
    return this.#queue;
  }

  async stop(): Promise<void> {
    await this.#queue;
    await this.#close();
  }

  async #close(): Promise<void> {
    const session = this.#session;
    this.#session = undefined;
    await session?.feed.stop();
  }

  async #follow(assignment: Assignment): Promise<void> {
    // The feed's timers and the writer's history are then in the future, so both start again.
    if (this.#session?.wasClockSetBack()) await this.#close();
    const session = (this.#session ??= await this.#open(assignment));
    const { vendorRevision, hasFault } = assignment;
    const hubs = this.options.hubsOf(this.estate.name);
    const isOutdated =
      hubs !== session.hubs || vendorRevision !== session.vendorRevision;
    Object.assign(session, { hubs, vendorRevision });
    if (hasFault) noteFault(session);
    // A snapshot would otherwise not be written again for a minute.
    if (isOutdated || (session.feed.poll && hasFault))
      session.feed.setPlan(this.#planFor(session.platform));
    const platform = this.#followPlatform(session);
    const { poll } = session.feed;
    if (poll)
      await settlePlatform(platform, () => poll().then(() => session.platform));
  }

  async #open({ lease, vendorRevision }: Assignment): Promise<Session> {
    const { estate, options } = this;
    const { stores, main } = options;
    const writer = await EstateWriter.open(
      lease,
      stores,
      'snapshot' in estate ? 'snapshot' : 'live',
    );
    const platform = options.platform();
    const feedOptions = {
      plan: this.#planFor(platform),
      onReading: (reading: EstateReading) => this.#record(reading),
    };
    const parts = {
      writer,
      platform,
      vendorRevision,
      hubs: options.hubsOf(estate.name),
      wasClockSetBack: watchForSetback(stores.clock),
    };
    if ('snapshot' in estate)
      return {
        ...parts,
        feed: snapshotFeed(estate.snapshot, feedOptions, text =>
          main.log('warn', text),
        ),
      };
    const transport = options.transportFor(estate);
    const clockOffset = () => stores.clock.now() - Date.now();
    return {
      ...parts,
      feed: liveFeed(transport, feedOptions, clockOffset),
      reviewer: new AccessReviewer(transport),
    };
  }

  #planFor(platform: Platform): ReadPlan {
    return { ...planFor(platform), picks: this.options.settings.picks };
  }

  #followPlatform(session: Session): Platform {
    const platform = this.options.platform();
    if (platform !== session.platform) {
      session.platform = platform;
      session.feed.setPlan(this.#planFor(platform));
    }
    return platform;
  }

  #vendorView(revision: string): VendorView {
    const { settings, reportOn } = this.options;
    const observed = settings.picks.flatMap(({ kinds }) => kinds);
    return {
      revision,
      reportOn: ({ group, kind, namespace, name, picked }) =>
        observed.some(one => isSameKind(one, { group, kind }))
          ? reportOn(this.estate.name, { group, kind, namespace, name, picked })
          : undefined,
    };
  }

  async #noteWritten(session: Session): Promise<void> {
    if (!session.hasFault) return;
    session.hasFault = false;
    await this.options.main.noteWritten(this.estate.name);
  }

  /** If the write fails, its changes are written with the feed's next reading. */
  async #record(reading: EstateReading): Promise<void> {
    const session = this.#session;
    if (!session || session.wasClockSetBack()) return;
    const { writer, platform: readFor } = session;
    const { main, settings, checks } = this.options;
    const { name } = this.estate;
    try {
      if ('error' in reading) {
        const { message, detail = '' } = reading.error;
        await main.noteUnreadable(name);
        if (!writer.isUnreadable)
          await main.log(
            'warn',
            `The estate ${name} cannot be read. ${message} ${detail}`,
          );
        await writer.writeError(reading.error);
        await this.#noteWritten(session);
        return;
      }
      writer.receive(reading);
      if (await writer.writeDefinitionsAndRbac()) await main.sendPlatform();
      // A reading made under the previous plan may lack a kind. The feed is already reading again.
      if (!needsSameReading(readFor, this.#followPlatform(session))) return;
      if (writer.isUnreadable)
        await main.log('info', `The estate ${name} can be read again.`);
      await writer.writeAssessment(
        {
          platform: session.platform,
          vendor: this.#vendorView(session.vendorRevision),
          extensions: { checks, causes: settings.causes },
          requestsUrl: this.estate.requests?.url,
          hubs: session.hubs,
          destinations: this.estate.destinations,
        },
        session.reviewer,
      );
      await this.#noteWritten(session);
    } catch (error) {
      noteFault(session);
      const failure = writeFailureOf(error);
      if ((await main.noteFailure(name, failure)) && failure.fault)
        await writer.writeFault(failure.fault).catch(() => {});
    }
  }
}
