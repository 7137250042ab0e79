import type { Assignment, Inputs, Watching } from './protocol';

/** In milliseconds. */
const FIRST_DELAY = 5000;
const MAX_DELAY = 5 * 60_000;
/** A watcher that ran this long is not held to its earlier losses. */
const STABLE_AFTER = 10 * 60_000;
/** How many watchers may be added to keep estates apart. Halving five times singles out one of 32. */
const MAX_EXTRA = 5;

export interface PoolOptions {
  size: number;
  start(onLost: (error: unknown) => void): PooledWatcher;
  /** The estates are followed again only after this has resolved. It must not reject. */
  onLost(estates: string[], error: unknown): Promise<void>;
}

type PooledWatcher = Watching & { stop(): Promise<void> };

/** Estates that share a watcher. Times are by `performance.now()`. */
interface Group {
  estates: Set<string>;
  running?: { watcher: PooledWatcher; since: number; sent: Partial<Inputs> };
  /** In a row. */
  losses: number;
  notBefore: number;
}

const groupOf = (estates: string[], losses = 0): Group => ({
  estates: new Set(estates),
  losses,
  notBefore: 0,
});

/** Judging needs none of these, and they can be most of a platform. */
const UNSENT = { records: [], inlineDecisions: new Map(), examples: [] };

/** Divides estates among a few watchers, and replaces one that is lost. */
export class WatcherPool implements Watching {
  #groups: Group[] = [];
  readonly #inputs: Partial<Inputs> = {};

  constructor(private readonly options: PoolOptions) {}

  /** A watcher is sent only those that are not the objects that it has already. */
  async setInputs(inputs: Partial<Inputs>): Promise<void> {
    Object.assign(this.#inputs, inputs);
    await Promise.all(this.#groups.map(group => this.#sendInputs(group)));
  }

  async follow(assignments: Assignment[]): Promise<void> {
    for (const { lease } of assignments) this.#place(lease.estate);
    await Promise.all(
      this.#groups.flatMap(group => {
        if (performance.now() < group.notBefore) return [];
        const { watcher } = (group.running ??= this.#start(group));
        const own = assignments.filter(a => group.estates.has(a.lease.estate));
        return [this.#sendInputs(group), watcher.follow(own)];
      }),
    );
  }

  async close(estate: string): Promise<void> {
    const group = this.#groups.find(({ estates }) => estates.delete(estate));
    const watcher = group?.running?.watcher;
    if (group?.estates.size !== 0) return watcher?.close(estate);
    this.#groups = this.#groups.filter(other => other !== group);
    await watcher?.close(estate);
    return watcher?.stop();
  }

  #place(estate: string): void {
    if (this.#groups.some(({ estates }) => estates.has(estate))) return;
    const { size } = this.options;
    const [best] = this.#groups.toSorted(
      (a, b) => a.losses - b.losses || a.estates.size - b.estates.size,
    );
    if (this.#groups.length < size) this.#groups.push(groupOf([estate]));
    else best.estates.add(estate);
  }

  #start(group: Group): NonNullable<Group['running']> {
    const watcher = this.options.start(error => void this.#lose(group, error));
    return { watcher, since: performance.now(), sent: {} };
  }

  async #sendInputs({ running }: Group): Promise<void> {
    if (!running) return;
    const { platform, estateHubs } = this.#inputs;
    const { sent, watcher } = running;
    if (platform === sent.platform && estateHubs === sent.estateHubs) return;
    running.sent = { platform, estateHubs };
    await watcher.setInputs({
      ...(platform &&
        platform !== sent.platform && { platform: { ...platform, ...UNSENT } }),
      ...(estateHubs !== sent.estateHubs && { estateHubs }),
    });
  }

  async #lose(group: Group, error: unknown): Promise<void> {
    const ranFor = performance.now() - (group.running?.since ?? 0);
    group.losses = ranFor > STABLE_AFTER ? 1 : group.losses + 1;
    group.running = undefined;
    group.notBefore = Infinity;
    await this.options.onLost([...group.estates], error);

    // Nothing says which estate is to blame. Halving the group at each further loss leaves that one alone.
    if (
      group.losses > 1 &&
      group.estates.size > 1 &&
      this.#groups.length < this.options.size + MAX_EXTRA
    ) {
      const half = [...group.estates].filter((_, index) => index % 2 === 1);
      half.forEach(estate => group.estates.delete(estate));
      group.losses = 1;
      this.#groups.push(groupOf(half, 1));
    }
    const delay = FIRST_DELAY * (2 ** (group.losses - 1) - 1);
    group.notBefore = performance.now() + Math.min(delay, MAX_DELAY);
  }
}
