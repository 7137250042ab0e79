import {
  DEFAULT_REPORT_DAYS,
  type ApiReport,
  type Figures,
  type Report,
  type ReportQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import type { PlatformApi } from '../../repository/types';
import { compareNames } from '../../util/strings/phrases';
import { figuresOf, type TotalsAt } from './figures';
import { missesOf } from './objectives';
import { dayOf, daysAfter } from './totals';

/** A period of up to this many days has a step for each. */
const MAX_DAILY = 31;
/** For a longer one. Each step costs a row of every series. */
const MAX_STEPS = 14;

/** Whole UTC days, from the start of `from` until the start of `to`. @public */
export interface Period {
  from: string;
  to: string;
}

/** One series, with its totals at the start of each day that the report needs. @public */
export interface SeriesTotals {
  estate: string;
  isSample: boolean;
  at: Map<string, TotalsAt>;
}

const datesOf = ({ from, to }: Period) => ({ from, until: daysAfter(to, -1) });

const byEstate = (series: SeriesTotals[]) =>
  Map.groupBy(series, ({ estate }) => estate);

const hasTime = ({ time }: Figures) =>
  time.requestable + time.blocked + time.unknown > 0;

/** Works out the figures of a period, and of the one before it. @public */
export class Reporter {
  readonly current: Period;
  readonly previous: Period;
  readonly #days: number;

  constructor(
    { days = DEFAULT_REPORT_DAYS, until }: ReportQuery,
    now: number,
    private readonly titleOf: (causeId: string) => string,
  ) {
    const today = dayOf(now);
    const to = daysAfter(until && until < today ? until : today, 1);
    this.current = { from: daysAfter(to, -days), to };
    this.previous = { from: daysAfter(to, -2 * days), to: this.current.from };
    this.#days = days;
  }

  get dates(): Pick<Report, 'from' | 'until'> {
    return datesOf(this.current);
  }

  /** Days or whole weeks, oldest first. Only the first can be shorter. */
  get steps(): Period[] {
    const { from, to } = this.current;
    const days = this.#days;
    const size = days <= MAX_DAILY ? 1 : 7 * Math.ceil(days / 7 / MAX_STEPS);
    return Array.from({ length: Math.ceil(days / size) }, (_, index) => ({
      from:
        (index + 1) * size < days ? daysAfter(to, -(index + 1) * size) : from,
      to: daysAfter(to, -index * size),
    })).reverse();
  }

  figures(series: SeriesTotals[], { from, to } = this.current): Figures {
    return figuresOf(
      series.map(({ at }) => ({ start: at.get(from), end: at.get(to) })),
      this.titleOf,
    );
  }

  /** @param series - The API's own. */
  misses(
    { settings: { objectives } }: PlatformApi,
    series: SeriesTotals[],
  ): ApiReport['misses'] {
    if (!objectives) return [];
    return [...byEstate(series)].flatMap(([estate, own]) =>
      missesOf(objectives, estate, this.figures(own)),
    );
  }

  ofApi(api: PlatformApi, series: SeriesTotals[]): ApiReport {
    const { current, previous } = this.#compare(series);
    return {
      api: api.id,
      kind: api.kind,
      label: api.label,
      owner: api.settings.owner,
      current,
      previous,
      isUnused: current.instances === 0 && current.requests.made === 0,
      objectives: api.settings.objectives,
      misses: this.misses(api, series),
    };
  }

  /** What a report of one API adds. */
  details(series: SeriesTotals[]): Pick<Report, 'estates' | 'series'> {
    return {
      estates: [...byEstate(series)]
        .map(([estate, own]) => ({ estate, ...this.#compare(own) }))
        .filter(
          ({ current, previous }) => hasTime(current) || hasTime(previous),
        ),
      series: this.steps.map(step => ({
        ...datesOf(step),
        figures: this.figures(series, step),
      })),
    };
  }

  hasSampleData(series: SeriesTotals[]): boolean {
    const samples = series.filter(({ isSample }) => isSample);
    return hasTime(
      this.figures(samples, { ...this.current, from: this.previous.from }),
    );
  }

  #compare(series: SeriesTotals[]): Pick<ApiReport, 'current' | 'previous'> {
    return {
      current: this.figures(series),
      previous: this.figures(series, this.previous),
    };
  }
}

/** An API of which nothing is known comes last. */
const scoreOf = ({ current: { requestable, worked } }: ApiReport) =>
  Math.min(requestable ?? 101, worked ?? 101);

/** @public */
export const byReliability = (a: ApiReport, b: ApiReport): number =>
  scoreOf(a) - scoreOf(b) ||
  b.misses.length - a.misses.length ||
  compareNames(a.kind, b.kind);
