import type {
  Failure,
  Instance,
  Span,
} from 'backstage-plugin-api-readiness-common';
import type { InstanceChanges } from '../assessment/Assessor';
import type { EstateAssessment } from '../assessment/types';
import type { Platform } from '../platform/types';
import { FailureTracker } from '../evidence/failures';
import { nextSpans, unknownSpans } from './spans';
import { nextProofs, type SeenProof } from '../evidence/proofs';

/** @public */
export interface HistoryEntries {
  failures: Failure[];
  /** In order. Each ends the previous span of its API. */
  spans: Span[];
  proofs: SeenProof[];
}

/** Keeps what must outlive an estate's objects. Entries wait until they are stored, so a failed write loses nothing. @public */
export class HistoryRecorder {
  readonly #estate: string;
  readonly #ledger: FailureTracker;
  readonly #current: Map<string, Span>;
  readonly #proofs: Map<string, SeenProof>;
  #observedAt?: string;
  #unsaved: Omit<HistoryEntries, 'failures'> = { spans: [], proofs: [] };

  /** @param open - The ongoing failures, the current spans and the proofs, as of `observedAt`. */
  constructor(estate: string, open: HistoryEntries, observedAt?: string) {
    this.#estate = estate;
    this.#ledger = new FailureTracker(open.failures, observedAt);
    this.#current = new Map(open.spans.map(span => [span.api, span]));
    this.#proofs = new Map(open.proofs.map(proof => [proof.criterion, proof]));
    this.#observedAt = observedAt;
  }

  get unsaved(): HistoryEntries {
    return { ...this.#unsaved, failures: this.#ledger.unsaved };
  }

  markSaved(): void {
    this.#unsaved = { spans: [], proofs: [] };
    this.#ledger.markSaved();
  }

  noteAssessment(
    assessment: EstateAssessment,
    changes: InstanceChanges,
    platform: Platform,
    now: Date,
  ): void {
    // With no new observation of the estate, the change came from Git or from the clock.
    const at =
      assessment.observedAt === this.#observedAt
        ? now.toISOString()
        : assessment.observedAt;
    this.#observedAt = assessment.observedAt;
    for (const instance of changes.passed)
      this.#ledger.note(
        { changed: [instance], removed: [] },
        platform,
        assessment,
      );
    this.#ledger.note(changes, platform, assessment);
    this.#begin(nextSpans(this.#estate, this.#current, assessment, at));
    for (const proof of nextProofs(
      this.#estate,
      this.#proofs,
      platform,
      assessment,
    )) {
      this.#proofs.set(proof.criterion, proof);
      this.#unsaved.proofs.push(proof);
    }
  }

  /** For a writer that takes over: the one before may have stopped between an instance and its failures. */
  catchUp(
    instances: Instance[],
    platform: Platform,
    assessment: EstateAssessment,
  ): void {
    this.#ledger.note(
      {
        changed: instances.filter(({ state }) => state !== 'healthy'),
        removed: this.#ledger.ongoing,
      },
      platform,
      assessment,
    );
  }

  noteOutOfSight(reason: string, at: string): void {
    this.#begin(unknownSpans(this.#current, reason, at));
  }

  #begin(spans: Span[]): void {
    for (const span of spans) this.#current.set(span.api, span);
    this.#unsaved.spans.push(...spans);
  }
}
