import {
  byReliability,
  Reporter,
  titleOfCause,
  totalsAt,
  memoize,
  yieldToEventLoop,
  type DayTotals,
  type Period,
  type PlatformApi,
  type SeriesTotals,
} from 'api-readiness-engine';
import type {
  Figures,
  Miss,
  Report,
  ReportQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import { LRUCache } from 'lru-cache';
import type { Settings } from '../../config/settings';
import {
  unwatchedSince,
  type ReadinessReader,
  type ReadinessState,
} from '../../state/ReadinessReader';
import type { TotalsStore } from '../../state/TotalsStore';
import { findApi, findEstate } from '../lookup';

/** A report is kept for this many times as long as it took, so that a large one is not built anew for every change on an estate. */
const KEPT_FOR = 50;
/** A quicker one is always current. In milliseconds. */
const QUICK = 100;

export interface EstateFigures {
  api: PlatformApi;
  estate: string;
  figures: Figures;
}

/** How reliable each API was, and how much it was used. */
export class ReportService {
  readonly #kept = new LRUCache<string, Report>({ max: 20 });

  constructor(
    private readonly reader: ReadinessReader,
    private readonly totals: TotalsStore,
    private readonly settings: Settings,
  ) {}

  async get(query: ReportQuery): Promise<Report> {
    const key = JSON.stringify(query);
    const kept = this.#kept.get(key);
    if (kept) return kept;
    const start = performance.now();
    const report = await this.#build(query);
    const took = performance.now() - start;
    if (took > QUICK)
      this.#kept.set(key, report, {
        ttl: Math.round(Math.min(took * KEPT_FOR, 60_000)),
      });
    return report;
  }

  /** The objectives that were missed in the last 30 days, by the API's id. */
  async misses(): Promise<Map<string, Miss[]>> {
    const state = await this.reader.state();
    const reporter = this.#reporter({}, state);
    const apis = state.platform.apis.filter(api => api.settings.objectives);
    const series = await this.#read(state, [reporter.current], apis);
    return new Map(
      apis.map(api => [api.id, reporter.misses(api, series.get(api.id) ?? [])]),
    );
  }

  /** The last 30 days of each API on each estate. */
  async byEstate(): Promise<EstateFigures[]> {
    const state = await this.reader.state();
    const reporter = this.#reporter({}, state);
    const series = await this.#read(state, [reporter.current]);
    const all: EstateFigures[] = [];
    for (const api of state.platform.apis) {
      await yieldToEventLoop();
      for (const [estate, own] of Map.groupBy(
        series.get(api.id) ?? [],
        one => one.estate,
      ))
        all.push({ api, estate, figures: reporter.figures(own) });
    }
    return all;
  }

  async #build(query: ReportQuery): Promise<Report> {
    const state = await this.reader.state();
    const reporter = this.#reporter(query, state);
    const one =
      query.api === undefined ? undefined : findApi(state.platform, query.api);
    const series = await this.#read(
      state,
      [reporter.previous, reporter.current, ...(one ? reporter.steps : [])],
      one && [one],
      query.estate === undefined
        ? undefined
        : findEstate(this.settings, query.estate).name,
    );
    const apis = [];
    for (const api of one ? [one] : state.platform.apis) {
      await yieldToEventLoop();
      apis.push(reporter.ofApi(api, series.get(api.id) ?? []));
    }
    return {
      ...reporter.dates,
      hasSampleData: reporter.hasSampleData([...series.values()].flat()),
      apis: apis.sort(byReliability),
      ...(one && reporter.details(series.get(one.id) ?? [])),
    };
  }

  #reporter(query: ReportQuery, { now }: ReadinessState): Reporter {
    const { causes } = this.settings.extensions;
    return new Reporter(
      query,
      now,
      memoize(id => titleOfCause(id, causes)),
    );
  }

  /** By the API's id, its series with their totals at both ends of each period. */
  async #read(
    { statuses, now }: ReadinessState,
    periods: Period[],
    apis?: PlatformApi[],
    only?: string,
  ): Promise<Map<string, SeriesTotals[]>> {
    const days = [
      ...new Set(periods.flatMap(({ from, to }) => [from, to])),
    ].sort();
    const byApi = new Map<string, SeriesTotals[]>();
    // One estate at a time, so that pages are served in between.
    for (const status of statuses) {
      if (only !== undefined && status.name !== only) continue;
      const selection = {
        estate: status.name,
        apis: apis?.map(({ id }) => id),
      };
      const since = unwatchedSince(status, now);
      const rows = await this.totals.series(selection);
      const own = new Map(rows.map(({ id }) => [id, new Map()]));
      const latest = new Map<string, DayTotals>();
      for (const [index, day] of rows.length > 0 ? days.entries() : []) {
        await yieldToEventLoop();
        // Only what has changed since the day before is read again.
        const changed = await this.totals.before(
          day,
          selection,
          days[index - 1],
        );
        changed.forEach((totals, id) => latest.set(id, totals));
        const time = Math.min(Date.parse(day), now);
        for (const [id, last] of latest)
          own
            .get(id)
            ?.set(
              day,
              totalsAt(last, time, since ? Date.parse(since) : undefined),
            );
      }
      for (const { id, api, estate, is_sample } of rows) {
        const series = {
          estate,
          isSample: Boolean(is_sample),
          at: own.get(id) ?? new Map(),
        };
        byApi.set(api, [...(byApi.get(api) ?? []), series]);
      }
    }
    return byApi;
  }
}
