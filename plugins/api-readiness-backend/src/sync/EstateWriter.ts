import {
  AccessReviewer,
  Assessor,
  definitionsIn,
  fingerprint,
  HistoryRecorder,
  namespacesIn,
  rbacObjectsIn,
  reassess,
  seenAtOf,
  uninstalledIn,
  yieldToEventLoop,
  type ApiDefinition,
  type AssessmentInput,
  type Cause,
  type EstateAssessment,
  type EstateNamespaces,
  type EstateStatus,
  type InstanceChanges,
  type Ledger,
  type Observation,
  type ObservationUpdate,
  type RbacObject,
} from 'api-readiness-engine';
import type {
  Instance,
  SourceError,
} from 'backstage-plugin-api-readiness-common';
import { MAX_SKEW } from '../state/DatabaseClock';
import type { Lease } from '../state/LeaseStore';
import type { Stores } from '../state/openStores';
import { unwatchedSince } from '../state/ReadinessReader';
import { openLedger } from './openLedger';

/** A large write goes in batches of this many rows, so that pages are served between them. */
const BATCH_SIZE = 200;
const DAY = 24 * 60 * 60_000;

/** Judges and writes one estate while a lease is held. It knows what is stored, and so writes only what differs. */
export class EstateWriter {
  /** Instances to write, by id. An undefined value means delete. */
  readonly #unsaved = new Map<string, Instance | undefined>();

  /** Set while the estate's definitions or roles may differ from the stored ones. */
  #setupFrom?: Observation;
  #kinds?: Observation['kinds'];
  #access?: { objects?: RbacObject[] };
  #hasCaughtUp = false;
  /** The stored instances that hold text which is now redacted, by id. */
  readonly #outdated = new Set<string>();
  /** The stored definitions may hold such text too. Loading hides it, so a comparison would not find it. */
  #mayHaveOldDefinitions = false;
  /** False after a write that failed, which may or may not have been stored. */
  #isSaved = true;

  private constructor(
    private readonly lease: Lease,
    private readonly stores: Stores,
    private readonly source: EstateStatus['source'],
    private readonly assessor: Assessor,
    private readonly recorder: HistoryRecorder,
    private readonly ledger: Ledger,
    private definitions: ApiDefinition[],
    private namespaces: EstateNamespaces | undefined,
    private error: SourceError | undefined,
  ) {}

  static async open(
    lease: Lease,
    stores: Stores,
    source: EstateStatus['source'],
  ): Promise<EstateWriter> {
    const { estate } = lease;
    const isPurging = stores.hiding.pending !== undefined;
    const { assessment, error } = await stores.estates.load(estate);
    const rewoundTo = await rewindIfAhead(lease, stores, assessment);
    const id = await stores.formerEstates.idOf(estate);
    const assessor = new Assessor(
      estate,
      assessment,
      await stores.instances.ofEstate(estate),
      id,
    );
    const open = {
      failures: await stores.failures.ongoingOn(estate),
      spans: await stores.history.currentOn(estate),
      proofs: await stores.history.proofs({ estate }),
    };
    const recorder = new HistoryRecorder(
      { name: estate, id },
      open,
      assessment && (rewoundTo ?? seenAtOf(assessment)),
      assessment,
    );
    const writer = new EstateWriter(
      lease,
      stores,
      source,
      assessor,
      recorder,
      await openLedger(stores, { name: estate, source }, open.spans),
      await stores.estates.loadDefinitions(estate),
      await stores.estates.loadNamespaces(estate),
      error,
    );
    writer.#mayHaveOldDefinitions = isPurging;
    for (const instance of isPurging ? assessor.instances : []) {
      await yieldToEventLoop();
      if (stores.hiding.onRead(instance) !== instance)
        writer.#outdated.add(instance.id);
    }
    return writer;
  }

  get isUnreadable(): boolean {
    return this.error !== undefined;
  }

  /** Only updates memory, so no change is lost if the write that follows fails. */
  receive(update: ObservationUpdate): void {
    const { observation, changes = [], isPartial } = update;
    const isSetup = ({ type }: { type: string }) =>
      type !== 'resource' && type !== 'warning' && type !== 'pod-fault';
    const hasNewSetup =
      !isPartial ||
      observation.kinds !== this.#kinds ||
      changes.some(
        ({ before, after }) => before.some(isSetup) || after.some(isSetup),
      );
    if (hasNewSetup || this.#setupFrom) this.#setupFrom = observation;
    this.#kinds = observation.kinds;
    this.assessor.receive(update);
  }

  async writeError(error: SourceError): Promise<void> {
    if (this.#isSaved && fingerprint(error) === fingerprint(this.error)) return;
    this.#noteSilence();
    this.recorder.noteUnknown(
      `This estate cannot be read. ${error.message}`,
      new Date(this.stores.clock.now()).toISOString(),
    );
    await this.#save(error);
  }

  /** Tells other replicas that a write has failed. The database may refuse this write too. */
  async writeFault(error: SourceError): Promise<void> {
    this.#isSaved = false;
    await this.stores.estates.saveFault(this.lease, error);
  }

  async writeDefinitionsAndRbac(): Promise<void> {
    if (!this.#setupFrom) return;
    const observation = { ...this.#setupFrom };
    const definitions = definitionsIn(observation, this.definitions);
    if (
      this.#mayHaveOldDefinitions ||
      !isSameList(definitions, this.definitions)
    )
      await this.stores.estates.saveDefinitions(this.lease, definitions);
    this.#mayHaveOldDefinitions = false;
    this.recorder.noteUninstalled(
      uninstalledIn(observation, this.definitions, definitions),
    );
    this.definitions = definitions;

    const namespaces = namespacesIn(observation, this.namespaces);
    if (JSON.stringify(namespaces) !== JSON.stringify(this.namespaces))
      await this.stores.estates.saveNamespaces(this.lease, namespaces);
    this.namespaces = namespaces;

    const objects = rbacObjectsIn(observation);
    if (!this.#access || !isSameList(objects, this.#access.objects))
      await this.stores.estates.saveAccess(this.lease, objects);
    this.#access = { objects };
    this.#setupFrom = undefined;
  }

  async writeAssessment(
    input: Omit<AssessmentInput, 'now'>,
    reviewer: AccessReviewer | undefined,
  ): Promise<void> {
    const { platform } = input;
    const now = new Date(this.stores.clock.now());
    this.#noteSilence();
    const assessment = await reassess(
      this.assessor,
      { ...input, now },
      reviewer,
    );
    this.assessor.assessment = { ...assessment, judgedAt: now.toISOString() };
    const changes = this.assessor.takeChanges();
    if (!this.#hasCaughtUp)
      this.recorder.catchUp(this.assessor.instances, platform, assessment);
    await yieldToEventLoop();
    this.recorder.noteAssessment(assessment, changes, platform, now);
    this.#count(assessment, changes, input.extensions?.causes);
    this.#hasCaughtUp = true;
    for (const { id } of changes.removed) this.#unsaved.set(id, undefined);
    for (const instance of changes.changed)
      this.#unsaved.set(instance.id, instance);
    if (this.#outdated.size > 0)
      for (const instance of this.assessor.instances)
        if (this.#outdated.has(instance.id))
          this.#unsaved.set(instance.id, instance);
    this.#outdated.clear();
    const { ledger, stores, lease } = this;
    ledger.noteRequests(
      await stores.requests.named(lease.estate, ledger.awaitedNames),
      stores.clock.now(),
    );
    await this.#save(undefined);
  }

  #count(
    assessment: EstateAssessment,
    changes: InstanceChanges,
    causes: readonly Cause[] = [],
  ): void {
    // Later than the assessment's time, because changes go on arriving while the estate is judged.
    const now = this.stores.clock.now();
    this.#countSpans();
    if (!this.#hasCaughtUp)
      this.ledger.catchUp(this.assessor.instances, causes, now);
    this.ledger.noteAssessment(assessment, changes, causes, now);
  }

  #countSpans(): void {
    this.ledger.noteSpans(
      this.recorder.takeNewSpans(),
      this.stores.clock.now(),
    );
  }

  /** Checked before each write, since a backend that was suspended carries on with the same writer. */
  #noteSilence(): void {
    const { source, assessor } = this;
    const now = this.stores.clock.now();
    const since = unwatchedSince(
      { source, assessment: assessor.assessment },
      now,
    );
    if (!since || Date.parse(since) >= now) return;
    this.recorder.noteUnknown('No backend was reading this estate.', since);
  }

  /** The verdicts go in the last batch, so that readers never see a verdict before its instances and failures. */
  async #save(error: SourceError | undefined): Promise<void> {
    this.#isSaved = false;

    this.#countSpans();
    const { failures, spans, proofs, changes } = this.recorder.unsaved;
    const { assessment } = this.assessor;
    const instances = [...this.#unsaved];
    const batches = Math.ceil(
      Math.max(1, failures.length, instances.length, spans.length) / BATCH_SIZE,
    );
    for (let batch = 0; batch < batches; batch++) {
      const of = <T>(rows: T[]) =>
        rows.slice(batch * BATCH_SIZE, (batch + 1) * BATCH_SIZE);
      await yieldToEventLoop();
      await this.stores.estates.save(this.lease, {
        changed: of(instances).flatMap(([, instance]) => instance ?? []),
        removedIds: of(instances).flatMap(([id, instance]) =>
          instance ? [] : id,
        ),
        failures: of(failures),
        spans: of(spans),
        ...(batch === batches - 1 && {
          proofs,
          changes,
          source: this.source,
          totals: this.ledger.unsaved,
          status: {
            assessment: assessment && this.ledger.withRecords(assessment),
            error,
          },
        }),
      });
    }
    this.#unsaved.clear();
    this.recorder.markSaved();
    this.ledger.markSaved();
    this.error = error;
    this.#isSaved = true;
  }
}

/** Resets history that a fast clock dated in the future, since later spans would have to start after it. Returns the time that it was reset to. */
async function rewindIfAhead(
  lease: Lease,
  stores: Stores,
  assessment: EstateAssessment | undefined,
): Promise<string | undefined> {
  const now = stores.clock.now();
  const spans = await stores.history.currentOn(lease.estate);
  const times = [
    assessment?.judgedAt ?? [],
    spans.map(span => span.from),
  ].flat();
  if (!times.some(time => Date.parse(time) > now + MAX_SKEW)) return undefined;
  // Over a day behind the trusted time, the clock is more likely wrong than the history.
  if (now < (await stores.clock.trusted()) - DAY) return undefined;
  const present = new Date(now).toISOString();
  await stores.estates.rewind(lease, present);
  return present;
}

function isSameList<T>(a: T[] | undefined, b: T[] | undefined): boolean {
  return (
    a?.length === b?.length &&
    (a ?? []).every(
      (item, index) =>
        item === b?.[index] ||
        JSON.stringify(item) === JSON.stringify(b?.[index]),
    )
  );
}
