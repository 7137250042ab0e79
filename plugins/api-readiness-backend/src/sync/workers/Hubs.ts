import { isDeepStrictEqual } from 'node:util';
import {
  HUB_PLAN,
  hubReadingOf,
  type EstateReading,
  type Hub,
  type HubReading,
  type KubeTransport,
} from 'api-readiness-engine';
import type { EstateSource, LiveEstateSettings } from '../../config/estates';
import { liveFeed, snapshotFeed, type Feed } from './feeds';
import type { WatchContext } from './protocol';

interface Options extends Pick<WatchContext, 'settings' | 'main'> {
  transportFor(source: LiveEstateSettings): KubeTransport;
}

/** The clusters whose Argo CD may deliver to an estate. Each watcher reads the configured hubs itself. */
export class Hubs {
  /** Another estate may be watched elsewhere, so its Applications come from the database. */
  estates: Hub[] = [];
  #feeds?: Feed[];
  readonly #readings = new Map<string, HubReading>();
  readonly #byEstate = new Map<string, Hub[]>();

  constructor(private readonly options: Options) {}

  async poll(): Promise<void> {
    this.#feeds ??= this.options.settings.hubs.map(hub => this.#follow(hub));
    for (const feed of this.#feeds) await feed.poll?.();
  }

  /** The same array for as long as nothing in it has changed. */
  of(estate: string): Hub[] {
    const hubs = [
      ...this.options.settings.hubs.map(({ name }) => ({
        ...this.#readings.get(name),
        name,
      })),
      ...this.estates,
    ].filter(({ name }) => name !== estate);
    const known = this.#byEstate.get(estate);
    if (known && isDeepStrictEqual(hubs, known)) return known;
    this.#byEstate.set(estate, hubs);
    return hubs;
  }

  async stop(): Promise<void> {
    await Promise.all((this.#feeds ?? []).map(feed => feed.stop()));
  }

  #follow(hub: EstateSource): Feed {
    const { main, transportFor } = this.options;
    const warn = (text: string) => void main.log('warn', text);
    const onReading = async (reading: EstateReading) => {
      const [before, now] = [
        this.#readings.get(hub.name),
        hubReadingOf(reading),
      ];
      this.#readings.set(hub.name, now);
      if (now.deliverers || (before && !before.deliverers)) return;
      const error =
        'error' in reading
          ? reading.error
          : reading.observation.kinds.find(kind => kind.error)?.error;
      warn(
        `The Applications on the hub ${hub.name} cannot be read. ${error?.message ?? ''} ${error?.detail ?? ''}`,
      );
    };
    const options = { plan: HUB_PLAN, onReading };
    return 'snapshot' in hub
      ? snapshotFeed(hub.snapshot, options, warn)
      : liveFeed(transportFor(hub), options, () => 0);
  }
}
