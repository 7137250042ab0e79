import type {
  Instance,
  Span,
  TrackRecord,
  Verdict,
} from 'backstage-plugin-api-readiness-common/internal';
import { fingerprint } from '../../util/json/fingerprint';
import { errorPattern } from '../../util/strings/errorPattern';
import type { Cause } from '../../verdicts/causes/moduleCauses';
import { causeOf, rootCauseOf } from '../../verdicts/details';
import type { InstanceChanges } from '../../verdicts/InstanceChangeTracker';
import type { EstateAssessment } from '../../verdicts/types';
import { PortalTimer, type PortalRequest } from './PortalTimer';
import { Series, type SeriesState, type SeriesUpdate } from './Series';
import type { DayTotals, Standing } from './totals';

const STANDINGS: Record<Verdict, Standing | undefined> = {
  usable: 'requestable',
  unproven: 'requestable',
  degraded: 'requestable',
  blocked: 'blocked',
  unknown: 'unknown',
  'not-installed': undefined,
};

/** @public */
export interface StoredSeries {
  id: string;
  api: string;
  state?: Partial<SeriesState>;
  last?: DayTotals;
}

function failureOf(instance: Instance, causes: readonly Cause[]) {
  const evidence = rootCauseOf(instance);
  const isMistake = causeOf(evidence, causes)?.actor === 'requester';
  return {
    outcome: isMistake ? ('mistakes' as const) : ('failed' as const),
    error: fingerprint(errorPattern(evidence.error ?? '', [])),
  };
}

/** Keeps one estate's daily totals. They wait until they are stored, so a failed write loses nothing. @public */
export class Ledger {
  readonly #series = new Map<string, Series>();
  readonly #portal = new PortalTimer();
  /** The verdicts that the series already take in. */
  #noted?: EstateAssessment['apis'];

  constructor(
    private readonly estate: { name: string; isLive: boolean },
    stored: StoredSeries[],
    now: number,
  ) {
    for (const series of stored) this.#open(series, now);
  }

  get unsaved(): SeriesUpdate[] {
    return [...this.#series.values()].flatMap(series => series.unsaved ?? []);
  }

  markSaved(): void {
    for (const series of this.#series.values()) series.markSaved();
  }

  /** Oldest first. Noting an API's current span again changes nothing. */
  noteSpans(
    spans: Pick<Span, 'api' | 'from' | 'verdict'>[],
    now: number,
  ): void {
    for (const { api, from, verdict } of spans) {
      this.#noted = undefined;
      const standing = STANDINGS[verdict];
      const known = this.#series.get(api);
      if (!known && (!standing || standing === 'unknown')) continue;
      const series =
        known ??
        this.#open({ id: fingerprint([this.estate.name, api, now]), api }, now);
      // A snapshot may be far older than the first time that it is read.
      series.noteStanding(
        standing,
        known || this.estate.isLive ? Date.parse(from) : now,
      );
      if (standing === 'unknown') series.watched.clear();
    }
  }

  /** For a writer that takes over: the one before may have stored instances, and stopped before it counted them. */
  catchUp(instances: Instance[], causes: readonly Cause[], now: number): void {
    const present = new Set(instances.map(({ id }) => id));
    for (const series of this.#series.values())
      for (const id of series.unfinished)
        if (!present.has(id)) series.finish(id, now);
    this.#noteInstances(instances, causes, now);
  }

  noteAssessment(
    { apis, incidents }: Pick<EstateAssessment, 'apis' | 'incidents'>,
    { transientFailures, changed, removed }: InstanceChanges,
    causes: readonly Cause[],
    now: number,
  ): void {
    const seen = [...transientFailures, ...changed];
    if (apis === this.#noted && seen.length + removed.length === 0) return;
    this.#noted = apis;
    this.#noteInstances(seen, causes, now);
    for (const { api, id } of removed) this.#series.get(api)?.finish(id, now);
    for (const [api, series] of this.#series) {
      const { verdict = 'unknown', instances = {} } = apis[api] ?? {};
      if (verdict !== 'unknown') {
        series.noteCount(
          Object.values(instances).reduce((sum, some) => sum + some, 0),
          now,
        );
        series.noteIncidents(
          incidents.filter(incident => incident.apis.includes(api)),
          now,
        );
      }
      // A snapshot shows when it was taken, and not when anything ended.
      if (!this.estate.isLive || verdict === 'unknown') series.watched.clear();
      series.compact(now);
    }
  }

  /** The names of the instances that have just become ready, whose requests `noteRequests` needs. */
  get awaitedNames(): string[] {
    return this.#portal.names;
  }

  noteRequests(requests: PortalRequest[], now: number): void {
    for (const { api, durations } of this.#portal.take(requests, now))
      for (const [name, milliseconds] of durations)
        this.#series.get(api)?.noteDuration(name, milliseconds, now);
  }

  /** The same object until the API's totals change. */
  recordOf(api: string): TrackRecord | undefined {
    return this.#series.get(api)?.record;
  }

  #noteInstances(
    instances: Instance[],
    causes: readonly Cause[],
    now: number,
  ): void {
    for (const instance of instances) {
      const failure = () => failureOf(instance, causes);
      if (this.#series.get(instance.api)?.noteInstance(instance, failure, now))
        this.#portal.noteReady(instance, now);
    }
  }

  #open({ id, api, state, last }: StoredSeries, now: number): Series {
    const series = new Series(id, api, now, state, last);
    this.#series.set(api, series);
    return series;
  }
}
