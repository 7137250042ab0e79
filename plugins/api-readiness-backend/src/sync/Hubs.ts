import { isDeepStrictEqual } from 'node:util';
import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  estateAsHub,
  HUB_PLAN,
  hubReadingOf,
  type EstateReading,
  type EstateStatus,
  type Hub,
  type HubReading,
  type KubeTransport,
} from 'api-readiness-engine';
import {
  destinationsOf,
  type EstateSource,
  type LiveEstateSettings,
} from '../config/estates';
import type { Settings } from '../config/settings';
import type { ReadinessReader } from '../state/ReadinessReader';
import { liveFeed, snapshotFeed, type Feed } from './feeds';

interface Options {
  settings: Settings;
  reader: Pick<ReadinessReader, 'state'>;
  transportFor(source: LiveEstateSettings): KubeTransport;
  logger: LoggerService;
}

/** An estate that cannot be read is unseen as a hub too, unless it delivered to no other cluster. */
function storedReading({ assessment, error }: EstateStatus): HubReading {
  const { asHub = {} } = assessment ?? {};
  return error && asHub.deliverers?.length ? { server: asHub.server } : asHub;
}

/**
 * The clusters whose Argo CD may deliver to an estate. Each replica watches the configured hubs itself. Another
 * estate may be watched by another replica, so its Applications come from the database.
 */
export class Hubs {
  #feeds?: Feed[];
  readonly #readings = new Map<string, HubReading>();
  readonly #byEstate = new Map<string, Hub[]>();

  constructor(private readonly options: Options) {}

  /** The same array for as long as nothing in it has changed. */
  async of(estate: string): Promise<Hub[]> {
    const { settings, reader } = this.options;
    this.#feeds ??= settings.hubs.map(hub => this.#follow(hub));
    for (const feed of this.#feeds) await feed.poll?.();
    const statuses =
      settings.estates.length > 1 ? (await reader.state()).statuses : [];
    const hubs = [
      ...settings.hubs.map(({ name }) => ({
        ...this.#readings.get(name),
        name,
      })),
      ...statuses.map((status, index) =>
        estateAsHub(
          status.name,
          destinationsOf(settings.estates[index]),
          storedReading(status),
        ),
      ),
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
    const { settings, logger, transportFor } = this.options;
    const warn = (text: string) => logger.warn(settings.redact(text));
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
