import {
  AccessReviewer,
  Assessor,
  HistoryRecorder,
  reassess,
  seenAtOf,
  yieldToEventLoop,
  type AssessmentInput,
  type Cause,
  type EstateAssessment,
  type EstateStatus,
  type InstanceChanges,
  type Ledger,
  type Observation,
  type ObservationUpdate,
} from 'api-readiness-engine';
import type { SourceError } from 'backstage-plugin-api-readiness-common';
import { EstateLoader } from '../state/EstateLoader';
import type { Lease } from '../state/LeaseStore';
import type { Stores } from '../state/openStores';
import { unwatchedSince } from '../state/ReadinessReader';
import { openLedger } from './openLedger';
import { rewindIfAhead } from './rewindIfAhead';
import { SetupWriter } from './SetupWriter';
import { StatusWriter } from './StatusWriter';

/** Judges one estate while a lease is held, and has the result written. */
export class EstateWriter {
  #snapshot?: Observation;
  #hasCaughtUp = false;
  /** The stored instances that hold text which is now redacted, by id. */
  readonly #outdated = new Set<string>();

  private constructor(
    private readonly lease: Lease,
    private readonly stores: Stores,
    private readonly source: EstateStatus['source'],
    private readonly assessor: Assessor,
    private readonly recorder: HistoryRecorder,
    private readonly ledger: Ledger,
    private readonly setup: SetupWriter,
    private readonly status: StatusWriter,
    private error: SourceError | undefined,
  ) {}

  static async open(
    lease: Lease,
    stores: Stores,
    source: EstateStatus['source'],
  ): Promise<EstateWriter> {
    const { estate } = lease;
    const isPurging = stores.hiding.pending !== undefined;
    const { assessment, error } = await new EstateLoader(stores).load(estate);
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
      await SetupWriter.open(lease, stores),
      await StatusWriter.open(lease, stores, source, { assessment, error }),
      error,
    );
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
  receive(reading: ObservationUpdate): void {
    const { observation } = reading;
    // An unchanged snapshot comes again only because time has passed.
    const update =
      observation === this.#snapshot
        ? { observation, isPartial: true }
        : reading;
    if (this.source === 'snapshot') this.#snapshot = observation;
    this.setup.receive(update);
    this.assessor.receive(update);
  }

  async writeError(error: SourceError): Promise<void> {
    this.#noteSilence();
    this.recorder.noteUnknown(
      `This estate cannot be read. ${error.message}`,
      new Date(this.stores.clock.now()).toISOString(),
    );
    await this.#save(error);
  }

  /** After any failure of the database: the next reading is written even if it is unchanged, to see whether writes work. */
  noteFault(): void {
    this.status.doubt();
  }

  /** Tells other replicas that a write has failed. The database may refuse this write too. */
  async writeFault(error: SourceError): Promise<void> {
    this.noteFault();
    await this.stores.estates.saveFault(this.lease, error);
  }

  /** Returns whether it wrote definitions, which the platform is built from. */
  writeDefinitionsAndRbac(): Promise<boolean> {
    return this.setup.write(apis => this.recorder.noteUninstalled(apis));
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
    this.status.queue(changes);
    if (this.#outdated.size > 0)
      this.status.queue({
        changed: this.assessor.instances.filter(({ id }) =>
          this.#outdated.has(id),
        ),
        removed: [],
      });
    this.#outdated.clear();
    const { ledger, stores, lease } = this;
    const names = ledger.awaitedNames;
    if (names.length > 0)
      ledger.noteRequests(
        await stores.requests.named(lease.estate, names),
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

  async #save(error: SourceError | undefined): Promise<void> {
    const { assessor, recorder, ledger } = this;
    this.#countSpans();
    await this.status.save(
      { assessment: assessor.assessment, error },
      recorder.unsaved,
      ledger,
    );
    recorder.markSaved();
    ledger.markSaved();
    this.error = error;
  }
}
