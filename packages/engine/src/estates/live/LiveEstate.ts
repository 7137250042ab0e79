import type { EstateReading, ObservationUpdate } from '../../model/observation';
import { ruleKeysOf, type ReadPlan } from '../plan';
import { SETTLING_INTERVAL } from './Discovery';
import { describeFailure, retryAfterOf } from './errors';
import { KindReads } from './KindReads';
import { KubeClient } from './KubeClient';
import { SideReads } from './SideReads';
import { controllerReads, podReads } from './sideTargets';
import type { ReadTargets } from './targets';
import { TIMING, type Timing } from './timing';
import type { KubeTransport } from './transport';
import { Updates } from './Updates';
import { backoff, sleep } from './waiting';

/** Changes that come within this time of each other are reported together. */
const BATCH_INTERVAL = 200;
/** How long the first reading of a watch waits for side reads, so that a restart does not lift a block for a moment. */
const SIDE_READ_WAIT = 3000;

/** @public */
export interface LiveEstateOptions {
  transport: KubeTransport;
  plan: ReadPlan;
  /** Called after each batch of changes, and after each probe. It is awaited, and must not throw. */
  onReading(reading: EstateReading): void | Promise<void>;
  onProgress?(progress: { objects: number; kind: string }): void;
  /** False to list everything once, without watching. */
  watch?: boolean;
  timing?: Timing;
  /** How many milliseconds to add to this process's clock, for `observedAt`. */
  clockOffset?(): number;
}

/** Lists and watches a live estate. It reports what changes, and whether the estate can be read. @public */
export class LiveEstate {
  readonly #options: LiveEstateOptions;
  readonly #timing: Timing;
  readonly #client: KubeClient;
  readonly #sideReads: SideReads;
  readonly #updates = new Updates();
  readonly #stop = new AbortController();
  readonly #done: Promise<void>;
  #plan: ReadPlan;
  #kindReads: KindReads;
  #wake = new AbortController();
  #probeAt = 0;
  #server?: string;
  #objectsRead = 0;
  /** Until when a reading waits for side reads. Unset until all kinds have been listed, and 0 after the first reading. */
  #sideDeadline?: number;

  constructor(options: LiveEstateOptions) {
    this.#options = options;
    this.#timing = options.timing ?? TIMING;
    this.#client = new KubeClient(options.transport, this.#timing);
    this.#sideReads = new SideReads({
      // A client of its own, so that these lists never queue ahead of a kind's.
      client: this.#client.withOwnQueue(),
      watch: options.watch ?? true,
      maxLag: this.#timing.maxLag,
      onChange: () => this.#wakeUp(),
    });
    this.#plan = options.plan;
    this.#kindReads = this.#startKindReads();
    this.#done = this.#run(this.#stop.signal);
  }

  setPlan(plan: ReadPlan): void {
    this.#plan = plan;
    this.#kindReads.setPlan(plan);
  }

  /** Closes every watch. */
  async stop(): Promise<void> {
    this.#stop.abort();
    this.#wakeUp();
    await this.#done;
  }

  #wakeUp(): void {
    // Without a reason, each call would make an exception, with its stack.
    this.#wake.abort('due');
  }

  #startKindReads(): KindReads {
    const { watch = true, onProgress } = this.#options;
    return new KindReads({
      client: this.#client,
      plan: this.#plan,
      watch,
      maxLag: this.#timing.maxLag,
      onDue: () => this.#wakeUp(),
      onFault: () => {
        this.#probeAt = 0;
        this.#wakeUp();
      },
      onItems: (count, kind) =>
        onProgress?.({ objects: (this.#objectsRead += count), kind }),
    });
  }

  async #run(signal: AbortSignal): Promise<void> {
    let failures = 0;
    while (!signal.aborted) {
      this.#wake = new AbortController();
      try {
        const update = await this.#observe(signal);
        if (update && !signal.aborted) {
          failures = 0;
          await this.#options.onReading(update);
        }
        const wait = this.#kindReads.isSettling
          ? SETTLING_INTERVAL
          : this.#probeAt - Date.now();
        const sideWait = (this.#sideDeadline ?? 0) - Date.now();
        await sleep(
          Math.max(0, sideWait > 0 ? Math.min(wait, sideWait) : wait),
          this.#wake.signal,
        );
        if (update) await sleep(BATCH_INTERVAL, signal);
      } catch (error) {
        // What was read before an outage may be out of date, so everything is listed again.
        this.#kindReads.stop();
        this.#kindReads = this.#startKindReads();
        this.#sideReads.retain([]);
        this.#sideDeadline = undefined;
        if (signal.aborted) break;
        await this.#options.onReading({
          source: 'live',
          error: describeFailure(error),
        });
        await sleep(Math.max(retryAfterOf(error), backoff(++failures)), signal);
      }
    }
    await Promise.all(
      [...this.#kindReads.stop(), ...this.#sideReads.retain([])].map(
        reflector => reflector.done,
      ),
    );
  }

  /** Returns nothing while some kind is still being listed. Throws if the estate cannot be read. */
  async #observe(signal: AbortSignal): Promise<ObservationUpdate | undefined> {
    if (Date.now() >= this.#probeAt) await this.#probe(signal);
    // If the server still answers, only some kinds have failed, and there is no outage.
    if (!(await this.#kindReads.choose(signal))) await this.#ask(signal);
    const { targets } = this.#kindReads;
    if (!targets || this.#probeAt === 0 || !this.#followSideReads(targets))
      return undefined;
    const batch = this.#kindReads.take(targets);
    if (!batch) return undefined;
    const { transport, clockOffset } = this.#options;
    return this.#updates.next(batch, this.#sideReads, {
      server: transport.server,
      observedAt: new Date(
        batch.currentAt + (clockOffset?.() ?? 0),
      ).toISOString(),
      rules: ruleKeysOf(this.#plan),
    });
  }

  /** Returns false while the first reading waits for them. No later reading does. */
  #followSideReads({ kinds }: ReadTargets): boolean {
    const sideReads = this.#sideReads;
    sideReads.retain([
      ...controllerReads(kinds),
      ...podReads([...sideReads.current, ...this.#kindReads.unreadyWorkloads]),
    ]);
    const patience =
      this.#options.watch === false
        ? this.#timing.answerTimeout
        : SIDE_READ_WAIT;
    this.#sideDeadline ??= Date.now() + patience;
    if (!sideReads.isSettled && Date.now() < this.#sideDeadline) return false;
    this.#sideDeadline = 0;
    return true;
  }

  async #probe(signal: AbortSignal): Promise<void> {
    // Jittered, because each probe triggers an assessment, and many at once would slow every page.
    const interval = this.#timing.probeInterval * (0.8 + 0.4 * Math.random());
    // Set before the probe, so that an error during it can schedule another.
    this.#probeAt = Date.now() + interval;
    await this.#ask(signal);
  }

  async #ask(signal: AbortSignal): Promise<void> {
    try {
      const { versions } = await this.#client.get('/api', signal);
      if (!Array.isArray(versions))
        throw new Error(
          'The server that responded is not a Kubernetes API server.',
        );
      // The open watches would go on reading the former one.
      const former = this.#server;
      this.#server = this.#options.transport.server;
      if (former && former !== this.#server)
        throw new Error('The kubeconfig now names another server.');
    } catch (error) {
      this.#probeAt = 0;
      throw error;
    }
  }
}

/** Reads a live estate once. @public */
export async function readLiveEstate(
  options: Omit<LiveEstateOptions, 'onReading' | 'watch'>,
): Promise<EstateReading> {
  const { promise, resolve } = Promise.withResolvers<EstateReading>();
  const estate = new LiveEstate({
    ...options,
    watch: false,
    // Copying evaluates the lazy items, once.
    onReading: reading =>
      resolve(
        'error' in reading
          ? reading
          : { observation: { ...reading.observation } },
      ),
  });
  const reading = await promise;
  await estate.stop();
  return reading;
}
