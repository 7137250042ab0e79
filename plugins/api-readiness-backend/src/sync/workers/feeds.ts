import {
  fingerprint,
  LiveEstate,
  loadSnapshot,
  snapshotVersion,
  type EstateReading,
  type KubeTransport,
  type ReadPlan,
} from 'api-readiness-engine';

/** A source of readings of one estate. */
export interface Feed {
  /** Triggers a new reading, even if the plan is the same. */
  setPlan(plan: ReadPlan): void;
  /** For a feed that does not notice changes by itself. */
  poll?: () => Promise<void>;
  stop(): Promise<void>;
}

export interface FeedOptions {
  plan: ReadPlan;
  onReading(reading: EstateReading): Promise<void>;
}

export function liveFeed(
  transport: KubeTransport,
  options: FeedOptions,
  clockOffset: () => number,
): Feed {
  return new LiveEstate({ transport, clockOffset, ...options });
}

/** An unchanged snapshot is judged again this often, since grace periods run out. */
const REJUDGE_INTERVAL = 60_000;

export function snapshotFeed(
  location: string,
  { plan: firstPlan, onReading }: FeedOptions,
  warn: (text: string) => void,
): Feed {
  let plan = firstPlan;
  let loaded: { key: string; reading: EstateReading } | undefined;
  let dueAt = 0;
  return {
    setPlan(next) {
      plan = next;
      dueAt = 0;
    },
    async poll() {
      const key = fingerprint([await snapshotVersion(location), plan]);
      if (loaded?.key === key && Date.now() < dueAt) return;
      if (loaded?.key !== key) {
        const reading = await loadSnapshot(location, plan);
        if ('observation' in reading)
          reading.observation.warnings?.forEach(text => warn(text));
        loaded = { key, reading };
      }
      dueAt = Date.now() + REJUDGE_INTERVAL;
      await onReading(loaded.reading);
    },
    async stop() {
      loaded = undefined;
    },
  };
}
