import type {
  Failure,
  Instance,
  SetupChange,
  Span,
} from 'backstage-plugin-api-readiness-common';
import type { Platform } from '../repository/types';
import type { InstanceChanges } from '../verdicts/InstanceChangeTracker';
import { seenAtOf } from '../verdicts/report';
import { recentChanges } from '../verdicts/setupChanges/knownParts';
import type { EstateAssessment } from '../verdicts/types';
import { FailureTracker } from './evidence/FailureTracker';
import { nextProofs, type SeenProof } from './evidence/proofs';
import { nextSpans, unknownSpans } from './spans';

/** @public */
export interface HistoryEntries {
  failures: Failure[];
  /** In order. Each ends the previous span of its API. */
  spans: Span[];
  proofs: SeenProof[];
  /** Each with the ids of the APIs that it concerns. */
  changes?: { change: SetupChange; apis: string[] }[];
}

const nothing = (): Required<Omit<HistoryEntries, 'failures'>> => ({
  spans: [],
  proofs: [],
  changes: [],
});

/** Keeps what must outlive an estate's objects. Entries wait until they are stored, so a failed write loses nothing. @public */
export class HistoryRecorder {
  readonly #estate: string;
  readonly #failures: FailureTracker;
  readonly #current: Map<string, Span>;
  readonly #proofs: SeenProof[];
  readonly #uninstalled = new Set<string>();
  readonly #newSpans: Span[] = [];
  #seenAt?: string;
  #last?: EstateAssessment;
  /** The verdicts that the current spans and the proofs already take in. */
  #recorded: EstateAssessment['apis'] = {};
  #unsaved = nothing();

  /**
   * @param open - The ongoing failures, the current spans and the proofs, as of `seenAt`.
   * @param last - The last assessment.
   */
  constructor(
    estate: { name: string; id: string },
    open: HistoryEntries,
    seenAt?: string,
    last?: EstateAssessment,
  ) {
    this.#estate = estate.name;
    this.#failures = new FailureTracker(estate.id, open.failures, seenAt);
    this.#current = new Map(open.spans.map(span => [span.api, span]));
    this.#proofs = [...open.proofs];
    this.#seenAt = seenAt;
    this.#last = last;
  }

  get unsaved(): HistoryEntries {
    return { ...this.#unsaved, failures: this.#failures.unsaved };
  }

  markSaved(): void {
    this.#unsaved = nothing();
    this.#failures.markSaved();
  }

  /** The spans that have begun since the last call. */
  takeNewSpans(): Span[] {
    return this.#newSpans.splice(0);
  }

  noteAssessment(
    assessment: EstateAssessment,
    changes: InstanceChanges,
    platform: Platform,
    now: Date,
  ): void {
    for (const instance of changes.transientFailures)
      this.#failures.note(
        { changed: [instance], removed: [] },
        platform,
        assessment,
      );
    this.#failures.note(changes, platform, assessment);
    if (assessment.apis !== this.#recorded)
      this.#noteVerdicts(assessment, platform, now);
    this.#seenAt = seenAtOf(assessment);
    this.#noteChanges(assessment);
    this.#last = assessment;
  }

  /** For APIs whose definition has left the estate. It takes effect with the next assessment. */
  noteUninstalled(apis: string[]): void {
    for (const api of apis) this.#uninstalled.add(api);
  }

  /** For a writer that takes over: the previous writer may have stored an instance and stopped before its failures. */
  catchUp(
    instances: Instance[],
    platform: Platform,
    assessment: EstateAssessment,
  ): void {
    this.#failures.note(
      {
        changed: instances.filter(({ state }) => state !== 'healthy'),
        removed: this.#failures.ongoing,
      },
      platform,
      assessment,
    );
  }

  noteUnknown(reason: string, at: string): void {
    this.#begin(unknownSpans(this.#current.values(), reason, at));
    this.#recorded = {};
  }

  #noteVerdicts(
    assessment: EstateAssessment,
    platform: Platform,
    now: Date,
  ): void {
    const { apis } = assessment;
    const isJudged = (id: string) => apis[id] !== this.#recorded[id];
    const seenAt = seenAtOf(assessment);
    this.#begin(
      nextSpans({
        estate: this.#estate,
        current: this.#current,
        assessment,
        judged: Object.keys(apis).filter(isJudged),
        previous: this.#last?.apis,
        uninstalled: this.#uninstalled,
        changedAt: seenAt > (this.#seenAt ?? '') ? seenAt : undefined,
        now: now.toISOString(),
      }),
    );
    for (const api of this.#uninstalled)
      if (apis[api]) this.#uninstalled.delete(api);

    const proofs = nextProofs(
      this.#estate,
      this.#proofs,
      platform.apis.filter(({ id }) => isJudged(id)),
      assessment,
    );
    this.#proofs.push(...proofs);
    this.#unsaved.proofs.push(...proofs);
    this.#recorded = apis;
  }

  #noteChanges(assessment: EstateAssessment): void {
    const last = this.#last;
    if (assessment.parts === last?.parts) return;
    const noted = new Set(
      last && recentChanges(last).map(({ change }) => change.id),
    );
    for (const { change, apis } of recentChanges(assessment))
      if (!noted.has(change.id))
        this.#unsaved.changes.push({ change, apis: apis() });
  }

  #begin(spans: Span[]): void {
    for (const span of spans) this.#current.set(span.api, span);
    this.#unsaved.spans.push(...spans);
    this.#newSpans.push(...spans);
  }
}
