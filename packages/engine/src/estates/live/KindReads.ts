import { CRD, groupOfCrd, isSameKind, kindKey } from '../../model/kinds';
import type { Observed, Reference } from '../../model/observation';
import { asMapping, type Mapping } from '../../util/json/values';
import { namesKinds } from '../kinds';
import type { ReadPlan } from '../plan';
import { createProjector, type Projector } from '../project';
import { Batches, type Batch } from './Batches';
import { Discovery } from './Discovery';
import { hasStatusCode } from './errors';
import type { KubeClient } from './KubeClient';
import { Reflector } from './Reflector';
import { Reflectors } from './Reflectors';
import { findTargets, type ReadTargets, type Target } from './targets';

interface Options {
  client: KubeClient;
  plan: ReadPlan;
  watch: boolean;
  maxLag: number;
  /** There may be something to take, or targets to choose. */
  onDue(): void;
  onFault(): void;
  onItems(count: number, kind: string): void;
}

/** Reads the kinds that a plan needs. It adds kinds as the estate's APIs and their instances refer to them. */
export class KindReads {
  readonly #options: Options;
  readonly #discovery: Discovery;
  readonly #selected = new Reflectors((...args) => this.#reflect(...args));
  readonly #lookups = new Reflectors((...args) => this.#reflect(...args));
  readonly #batches: Batches;
  /** Each CRD's resourceVersion, by its name. */
  readonly #crdVersions = new Map<string, string>();
  #plan: ReadPlan;
  #project: Projector;
  #targets?: ReadTargets;
  #chosenAt = 0;
  #mustChoose = true;

  constructor(options: Options) {
    this.#options = options;
    this.#discovery = new Discovery(options.client);
    this.#batches = new Batches(this.#selected, this.#lookups, options.onDue);
    this.#plan = options.plan;
    this.#project = createProjector(options.plan);
  }

  /** Whether `choose` should be called again soon, because discovery may lag behind a CRD. */
  get isSettling(): boolean {
    return this.#discovery.isSettling;
  }

  /** What is being read. Undefined until all of it has been listed. */
  get targets(): ReadTargets | undefined {
    return !this.#mustChoose && this.#selected.isSettled
      ? this.#targets
      : undefined;
  }

  get unreadyWorkloads(): Observed[] {
    return this.#selected.unreadyWorkloads;
  }

  setPlan(plan: ReadPlan): void {
    this.#plan = plan;
    this.#project = createProjector(plan);
    this.#invalidate();
  }

  /** Starts and stops reflectors, if anything that decides them has changed. Returns false if a group's discovery failed. */
  async choose(signal: AbortSignal): Promise<boolean> {
    const discovery = this.#discovery;
    if (
      !this.#mustChoose &&
      !discovery.isSettling &&
      !discovery.hasExpiredSince(this.#chosenAt)
    )
      return true;
    // Any change in the meantime sets this again.
    this.#mustChoose = false;
    this.#targets = undefined;
    this.#chosenAt = Date.now();
    const found = await findTargets(
      this.#plan,
      this.#selected.outline.concat(this.#lookups.outline),
      this.#crdVersions,
      discovery,
      signal,
    );
    if (signal.aborted) return true;
    this.#targets = found;
    if (this.#selected.retain(found.targets).length > 0) {
      this.#batches.add();
      this.#invalidate();
    }
    return found.failures.length === 0;
  }

  take(targets: ReadTargets): Batch | undefined {
    return this.#batches.take(targets);
  }

  /** Returns the reflectors that it stopped. */
  stop(): Reflector[] {
    return [...this.#selected.retain([]), ...this.#lookups.retain([])];
  }

  #invalidate(): void {
    this.#mustChoose = true;
    this.#options.onDue();
  }

  #reflect(
    target: Target,
    noteReferences: (items: Observed[]) => Reference[],
  ): Reflector {
    const { client, watch, maxLag, onFault, onItems } = this.#options;
    const { kind, collection, isListedOnce, within } = target;
    const isAllCrds = isSameKind(kind, CRD) && !isListedOnce;
    const isKnown = (ref: Reference) =>
      this.#targets?.referredKinds.has(kindKey(ref));
    let hasListed = false;
    const reflector: Reflector = new Reflector({
      client,
      collection,
      watch: watch && !isListedOnce,
      maxLag,
      project: object => {
        // Items of built-in lists and of metadata-only lists have no `apiVersion` or `kind`.
        object.apiVersion = kind.apiVersion;
        object.kind = kind.kind;
        if (isAllCrds) this.#noteCrdVersion(object);
        const items = this.#project(object);
        if (!noteReferences(items).every(isKnown)) this.#invalidate();
        return items;
      },
      onChange: change => {
        if (isAllCrds) this.#forgetDeletedCrds(reflector);
        if (isAllCrds && change)
          this.#discovery.noteChange(groupOfCrd(change.name));
        else if (isAllCrds && hasListed) this.#discovery.forgetAll();
        hasListed = true;
        if (within) this.#batches.addLookedUp(change);
        else this.#batches.add(change);
        // A CRD's body names a kind only if the plan does not.
        if (isListedOnce ? this.#plan.crds === 'all' : namesKinds(kind))
          this.#invalidate();
      },
      onFault: error => {
        if (hasStatusCode(error, 404)) this.#discovery.noteChange(kind.group);
        onFault();
      },
      onItems: count => onItems(count, kind.kind),
    });
    return reflector;
  }

  /** A change to a CRD's status may show in its metadata only as a new version. */
  #noteCrdVersion({ metadata }: Mapping): void {
    const { name, resourceVersion } = asMapping(metadata);
    this.#crdVersions.set(String(name), String(resourceVersion));
    if (this.#targets?.wholeCrds.has(String(name))) this.#invalidate();
  }

  #forgetDeletedCrds(all: Reflector): void {
    for (const name of this.#crdVersions.keys())
      if (!all.find({ name })?.length) this.#crdVersions.delete(name);
  }
}
