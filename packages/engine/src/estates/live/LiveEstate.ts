import { CRD, groupOfCrd, isSameKind } from '../../model/kinds';
import type {
  Change,
  EstateReading,
  KindReading,
  ObservationUpdate,
  Observed,
  Reference,
} from '../../model/observation';
import { asMapping, type Mapping } from '../../util/json/values';
import { namesKinds } from '../kinds';
import { ruleKeysOf, type ReadPlan } from '../plan';
import { createProjector, type Projector } from '../project';
import { Discovery, SETTLING_INTERVAL } from './Discovery';
import { describeFailure, hasStatusCode, retryAfterOf } from './errors';
import { KubeClient } from './KubeClient';
import { Reflector } from './Reflector';
import { Reflectors } from './Reflectors';
import { SideReads } from './SideReads';
import { controllerReads, podReads } from './sideTargets';
import { findTargets, type ReadTargets, type Target } from './targets';
import { TIMING, type Timing } from './timing';
import type { KubeTransport } from './transport';
import { backoff, sleep } from './waiting';

/** Changes that come within this time of each other are reported together. */
const BATCH_INTERVAL = 200;
/** Past this many unconsumed changes, the next reading is a full one. */
const MAX_CHANGES = 50_000;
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

/** Lists and watches a live estate. It adds kinds as its APIs and their instances refer to them. @public */
export class LiveEstate {
  readonly #options: LiveEstateOptions;
  readonly #timing: Timing;
  readonly #client: KubeClient;
  readonly #discovery: Discovery;
  readonly #reflectors: Reflectors;
  readonly #sideReads: SideReads;
  readonly #crdVersions = new Map<string, string>();
  readonly #stop = new AbortController();
  readonly #done: Promise<void>;
  #plan: ReadPlan;
  #project: Projector;
  #wake = new AbortController();
  #probeAt = 0;
  #objectsRead = 0;
  /** Undefined when the targets must be computed again. */
  #readTargets?: ReadTargets;
  #kinds: KindReading[] = [];
  #changes: Change[] = [];
  #isPartial = false;
  /** Until when a reading waits for side reads. Unset until all kinds have been listed, and 0 after the first reading. */
  #sideDeadline?: number;

  constructor(options: LiveEstateOptions) {
    this.#options = options;
    this.#timing = options.timing ?? TIMING;
    this.#client = new KubeClient(options.transport, this.#timing);
    this.#discovery = new Discovery(this.#client);
    this.#reflectors = new Reflectors((target, noteReferences) =>
      this.#reflect(target, noteReferences),
    );
    this.#sideReads = new SideReads({
      // A client of its own, so that these lists never queue ahead of a kind's.
      client: this.#client.withOwnQueue(),
      watch: options.watch ?? true,
      maxLag: this.#timing.maxLag,
      onChange: () => this.#wake.abort(),
    });
    this.#plan = options.plan;
    this.#project = createProjector(options.plan);
    this.#done = this.#run(this.#stop.signal);
  }

  setPlan(plan: ReadPlan): void {
    this.#plan = plan;
    this.#project = createProjector(plan);
    this.#invalidateTargets();
  }

  /** Closes every watch. */
  async stop(): Promise<void> {
    this.#stop.abort();
    this.#wake.abort();
    await this.#done;
  }

  #invalidateTargets(): void {
    this.#readTargets = undefined;
    this.#wake.abort();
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
        const wait = this.#discovery.isSettling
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
        this.#reflectors.retain([]);
        this.#sideReads.retain([]);
        this.#sideDeadline = undefined;
        this.#discovery.forgetAll();
        if (signal.aborted) break;
        await this.#options.onReading({
          source: 'live',
          error: describeFailure(error),
        });
        await sleep(Math.max(retryAfterOf(error), backoff(++failures)), signal);
      }
    }
    await Promise.all(
      [...this.#reflectors.retain([]), ...this.#sideReads.retain([])].map(
        reflector => reflector.done,
      ),
    );
  }

  /** Returns nothing while some kind is still being listed. Throws if the estate cannot be read. */
  async #observe(signal: AbortSignal): Promise<ObservationUpdate | undefined> {
    if (Date.now() >= this.#probeAt) await this.#probe(signal);
    if (!this.#readTargets || this.#discovery.isSettling)
      await this.#chooseTargets(signal);
    if (
      !this.#readTargets ||
      !this.#reflectors.isSettled ||
      this.#probeAt === 0
    )
      return undefined;
    if (!this.#followSideReads(this.#readTargets)) return undefined;

    const kinds = this.#reflectors.kindReadings(this.#readTargets);
    // Reusing the array signals that its content has not changed.
    if (JSON.stringify(kinds) !== JSON.stringify(this.#kinds))
      this.#kinds = kinds;
    const [reflectors, sideReads] = [this.#reflectors, this.#sideReads];
    const update = {
      changes: this.#changes.concat(sideReads.takeChanges()),
      isPartial: this.#isPartial,
      observation: {
        source: 'live' as const,
        server: this.#options.transport.server,
        observedAt: new Date(
          reflectors.currentAt + (this.#options.clockOffset?.() ?? 0),
        ).toISOString(),
        // Collected lazily, since most consumers need only the changes.
        get items() {
          return reflectors.items().concat(sideReads.reported);
        },
        kinds: this.#kinds,
        isComplete: false,
        rules: ruleKeysOf(this.#plan),
      },
    };
    this.#changes = [];
    this.#isPartial = true;
    return update;
  }

  /** Returns false while the first reading waits for them. No later reading does. */
  #followSideReads({ kinds }: ReadTargets): boolean {
    const sideReads = this.#sideReads;
    sideReads.retain([
      ...controllerReads(kinds),
      ...podReads([...sideReads.current, ...this.#reflectors.unreadyWorkloads]),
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

  async #chooseTargets(signal: AbortSignal): Promise<void> {
    // Any change in the meantime clears this again.
    const inProgress: ReadTargets = (this.#readTargets = {
      targets: [],
      kinds: [],
      failures: [],
    });
    const found = await findTargets(
      this.#plan,
      this.#reflectors.outline,
      this.#crdVersions,
      this.#discovery,
      signal,
    );
    if (signal.aborted) return;
    if (this.#reflectors.retain(found.targets).length > 0) {
      this.#isPartial = false;
      this.#invalidateTargets();
    }
    // If the server still answers, only this kind has failed, and there is no outage.
    if (found.failures.length > 0) await this.#ask(signal);
    if (this.#readTargets === inProgress) this.#readTargets = found;
  }

  async #probe(signal: AbortSignal): Promise<void> {
    // Jittered, because each probe triggers an assessment, and many at once would slow every page.
    const interval = this.#timing.probeInterval * (0.8 + 0.4 * Math.random());
    // Set before the probe, so that an error during it can schedule another.
    this.#probeAt = Date.now() + interval;
    this.#readTargets = undefined;
    await this.#ask(signal);
  }

  async #ask(signal: AbortSignal): Promise<void> {
    try {
      const { versions } = await this.#client.get('/api', signal);
      if (!Array.isArray(versions))
        throw new Error(
          'The server that responded is not a Kubernetes API server.',
        );
    } catch (error) {
      this.#probeAt = 0;
      throw error;
    }
  }

  /** A change to a CRD's status or schema may show in its metadata only as a new version. */
  #noteCrdVersion({ metadata }: Mapping): void {
    const { name, resourceVersion } = asMapping(metadata);
    this.#crdVersions.set(String(name), String(resourceVersion));
    this.#invalidateTargets();
  }

  #reflect(
    { kind, collection, isListedOnce }: Target,
    noteReferences: (items: Observed[]) => Reference[],
  ): Reflector {
    const { watch = true, onProgress } = this.#options;
    const isDefinition = namesKinds(kind);
    const isKnownKind = (ref: Reference) =>
      this.#readTargets?.kinds.some(known => isSameKind(known, ref));
    let hasListed = false;
    return new Reflector({
      client: this.#client,
      collection,
      watch: watch && !isListedOnce,
      maxLag: this.#timing.maxLag,
      project: object => {
        // Items of built-in lists and of metadata-only lists have no `apiVersion` or `kind`.
        object.apiVersion = kind.apiVersion;
        object.kind = kind.kind;
        if (isSameKind(kind, CRD) && !isListedOnce)
          this.#noteCrdVersion(object);
        const items = this.#project(object);
        if (!noteReferences(items).every(isKnownKind))
          this.#invalidateTargets();
        return items;
      },
      onChange: change => {
        if (isSameKind(kind, CRD) && change?.after.length === 0)
          this.#crdVersions.delete(change.name);
        if (isSameKind(kind, CRD) && change)
          this.#discovery.noteChange(groupOfCrd(change.name));
        else if (isSameKind(kind, CRD) && hasListed)
          this.#discovery.forgetAll();
        hasListed = true;
        if (change && this.#changes.length < MAX_CHANGES)
          this.#changes.push(change);
        else this.#isPartial = false;
        if (isDefinition) this.#invalidateTargets();
        else this.#wake.abort();
      },
      onFault: error => {
        if (hasStatusCode(error, 404)) this.#discovery.noteChange(kind.group);
        this.#probeAt = 0;
        this.#wake.abort();
      },
      onItems: count =>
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
    // Copying evaluates the lazy items, which are gone once the estate stops.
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
