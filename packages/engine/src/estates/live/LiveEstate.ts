import { CRD, isSameKind, kindKey } from '../../platform/kinds';
import type { Redactor } from '../../text/redact';
import type { EstateReading, KindReading, Observation } from '../observation';
import type { ReadPlan } from '../plan';
import { createProjector, type Projector } from '../project';
import { Discovery, SETTLING_INTERVAL } from './Discovery';
import { describeFailure, hasStatusCode } from './errors';
import { KubeClient } from './KubeClient';
import { Reflector } from './Reflector';
import { groupOfCrd, survey, type Survey, type Target } from './targets';
import type { KubeTransport } from './transport';
import { backoff, sleep } from './waiting';

/** An idle watch looks the same as a dead one, so the server is asked whether it is there. */
const PROBE_INTERVAL = 15_000;
/** Changes that come within this time of each other are reported together. */
const BATCH_INTERVAL = 200;

/** @public */
export interface LiveEstateOptions {
  transport: KubeTransport;
  plan: ReadPlan;
  redact: Redactor;
  /** Called after each batch of changes, and after each probe. It is awaited, and must not throw. */
  onReading(reading: EstateReading): void | Promise<void>;
  onProgress?(progress: { objects: number; kind: string }): void;
  /** False to list everything once, without watching. */
  watch?: boolean;
}

/** Follows a live estate, reading whichever kinds its APIs and their instances come to need. @public */
export class LiveEstate {
  readonly #options: LiveEstateOptions;
  readonly #client: KubeClient;
  readonly #discovery: Discovery;
  readonly #reflectors = new Map<
    string,
    { target: Target; reflector: Reflector }
  >();
  readonly #stop = new AbortController();
  readonly #done: Promise<void>;
  #plan: ReadPlan;
  #project: Projector;
  #wake = new AbortController();
  #probeAt = 0;
  #objectsRead = 0;

  constructor(options: LiveEstateOptions) {
    this.#options = options;
    this.#client = new KubeClient(options.transport);
    this.#discovery = new Discovery(this.#client);
    this.#plan = options.plan;
    this.#project = createProjector(options.plan, options.redact);
    this.#done = this.#run(this.#stop.signal);
  }

  setPlan(plan: ReadPlan): void {
    this.#plan = plan;
    this.#project = createProjector(plan, this.#options.redact);
    this.#wake.abort();
  }

  /** Closes every watch. */
  async stop(): Promise<void> {
    this.#stop.abort();
    this.#wake.abort();
    await this.#done;
  }

  async #run(signal: AbortSignal): Promise<void> {
    let failures = 0;
    while (!signal.aborted) {
      this.#wake = new AbortController();
      try {
        const observation = await this.#observe(signal);
        if (observation && !signal.aborted) {
          failures = 0;
          await this.#options.onReading({ observation });
        }
        const wait = this.#discovery.isSettling
          ? SETTLING_INTERVAL
          : this.#probeAt - Date.now();
        await sleep(Math.max(0, wait), this.#wake.signal);
        if (observation) await sleep(BATCH_INTERVAL, signal);
      } catch (error) {
        // What was read before an outage says nothing of after it, so everything starts afresh.
        this.#retain([]);
        this.#discovery.forgetAll();
        if (signal.aborted) break;
        await this.#options.onReading({
          source: 'live',
          error: describeFailure(error, this.#options.redact),
        });
        await sleep(backoff(++failures), signal);
      }
    }
    await Promise.all(this.#retain([]).map(reflector => reflector.done));
  }

  /** Returns nothing while some kind is still being listed. Throws if the estate cannot be read. */
  async #observe(signal: AbortSignal): Promise<Observation | undefined> {
    if (Date.now() >= this.#probeAt) await this.#probe(signal);
    const plan = this.#plan;
    const wasSettled = this.#isSettled();
    const items = [...this.#reflectors.values()].flatMap(
      ({ reflector }) => reflector.items,
    );
    const surveyed = await survey(plan, items, this.#discovery, signal);
    if (signal.aborted || plan !== this.#plan) return undefined;

    const added = surveyed.targets.filter(
      target => !this.#reflectors.has(target.key),
    );
    const dropped = this.#retain(surveyed.targets);
    for (const target of added)
      this.#reflectors.set(target.key, {
        target,
        reflector: this.#reflect(target),
      });
    if (dropped.length > 0) this.#wake.abort();
    if (!wasSettled || added.length + dropped.length > 0) return undefined;

    // One kind's fault is told from an outage by whether the server still answers.
    if (surveyed.failures.length > 0) await this.#probe(signal);
    if (this.#probeAt === 0 || plan !== this.#plan) return undefined;
    return {
      source: 'live',
      observedAt: new Date().toISOString(),
      items,
      kinds: this.#kindReadings(surveyed),
      isComplete: false,
      rules: plan.rules.map(rule => rule.key),
    };
  }

  async #probe(signal: AbortSignal): Promise<void> {
    // Set first, so that a fault during the probe asks for another.
    this.#probeAt = Date.now() + PROBE_INTERVAL;
    try {
      const { versions } = await this.#client.get('/api', signal);
      if (!Array.isArray(versions))
        throw new Error('What answered is not a Kubernetes API server.');
    } catch (error) {
      this.#probeAt = 0;
      throw error;
    }
  }

  #isSettled(): boolean {
    return [...this.#reflectors.values()].every(
      ({ reflector }) => reflector.isSettled,
    );
  }

  #kindReadings({ kinds, failures }: Survey): KindReading[] {
    const { redact } = this.#options;
    const errors = new Map(
      [...this.#reflectors.values()]
        .filter(({ reflector }) => reflector.error !== undefined)
        .map(({ target, reflector }) => [
          kindKey(target.kind),
          describeFailure(reflector.error, redact),
        ]),
    );
    return [
      ...kinds.map(kind => ({ ...kind, error: errors.get(kindKey(kind)) })),
      ...failures.map(({ kind, error }) => ({
        ...kind,
        error: describeFailure(error, redact),
      })),
    ];
  }

  /** Stops the reflectors that no target needs, and returns them. */
  #retain(targets: Target[]): Reflector[] {
    const keys = new Set(targets.map(target => target.key));
    const unwanted = [...this.#reflectors.values()].filter(
      ({ target }) => !keys.has(target.key),
    );
    for (const { target, reflector } of unwanted) {
      reflector.stop();
      this.#reflectors.delete(target.key);
    }
    return unwanted.map(({ reflector }) => reflector);
  }

  #reflect({ kind, collection }: Target): Reflector {
    const { watch = true, onProgress } = this.#options;
    let hasListed = false;
    return new Reflector({
      client: this.#client,
      collection,
      watch,
      // Items of built-in lists, and metadata-only ones, do not say their own kind.
      project: object =>
        this.#project({
          ...object,
          apiVersion: kind.apiVersion,
          kind: kind.kind,
        }),
      onChange: name => {
        if (isSameKind(kind, CRD) && name)
          this.#discovery.noteChange(groupOfCrd(name));
        else if (isSameKind(kind, CRD) && hasListed)
          this.#discovery.forgetAll();
        hasListed = true;
        this.#wake.abort();
      },
      onFault: error => {
        if (hasStatusCode(error, 404)) this.#discovery.noteChange(kind.group);
        this.#probeAt = 0;
        this.#wake.abort();
      },
      onPage: count =>
        onProgress?.({
          objects: (this.#objectsRead += count),
          kind: kind.kind,
        }),
    });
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
    onReading: resolve,
  });
  const reading = await promise;
  await estate.stop();
  return reading;
}
