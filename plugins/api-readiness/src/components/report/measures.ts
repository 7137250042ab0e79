import {
  countOf,
  describeDuration,
  formatPercent,
  type Figures,
  type Miss,
  type Times,
} from 'backstage-plugin-api-readiness-common/internal';

/** One figure, as the tables, the panels and the ranking all read it. */
export interface Measure {
  label: string;
  /** Undefined if nothing was seen. */
  of(figures: Figures): number | undefined;
  format(value: number): string;
  /** What qualifies the figure, such as its sample's size. */
  note?(figures: Figures): string | undefined;
  /** Absent if neither direction is better. */
  better?: 'higher' | 'lower';
}

/** The percentage of all the time, unknown time included. */
export function shareOfTime(
  { time }: Figures,
  part: keyof Figures['time'],
): number | undefined {
  const total = time.requestable + time.blocked + time.unknown;
  return total > 0 ? (time[part] / total) * 100 : undefined;
}

/** A count of zero means "none" only if the API was watched. */
export function ifWatched(
  { time }: Figures,
  count: number,
): number | undefined {
  return count > 0 || time.requestable + time.blocked > 0 ? count : undefined;
}

const describeSample = ({ p95, samples }: Times) =>
  `p95 ${describeDuration(p95)}; ${samples} timed`;

export const describeTimes = (times: Times | undefined): string | undefined =>
  times && `${describeDuration(times.p50)} (${describeSample(times)})`;

export const describeMiss = ({ estate, message }: Miss): string =>
  `On ${estate}: ${message}`;

const formatCount = (count: number) => count.toLocaleString('en');

export const MEASURES = {
  requestable: {
    label: 'Time requestable',
    of: ({ requestable }) => requestable,
    format: formatPercent,
    note(figures) {
      const unknown = shareOfTime(figures, 'unknown');
      return unknown ? `${formatPercent(unknown)} unknown` : undefined;
    },
    better: 'higher',
  },
  worked: {
    label: 'Requests that worked',
    of: ({ worked }) => worked,
    format: formatPercent,
    note: ({ requests: { worked, failed } }) =>
      worked + failed > 0 ? `${worked} of ${worked + failed}` : undefined,
    better: 'higher',
  },
  ready: {
    label: 'Time to ready',
    of: ({ timeToReady }) => timeToReady?.p50,
    format: describeDuration,
    note: ({ timeToReady }) => timeToReady && describeSample(timeToReady),
    better: 'lower',
  },
  requests: {
    label: 'Requests',
    of: figures => ifWatched(figures, figures.requests.made),
    format: formatCount,
    note: ({ requests: { mistakes } }) =>
      mistakes > 0 ? countOf(mistakes, 'mistake') : undefined,
  },
  instances: {
    label: 'Instances',
    of: ({ instances }) => instances,
    format: formatCount,
  },
  incidents: {
    label: 'Incidents',
    of: figures => ifWatched(figures, figures.incidents.count),
    format: formatCount,
    better: 'lower',
  },
} satisfies Record<string, Measure>;

export type MeasureId = keyof typeof MEASURES;

export const MEASURE_IDS = Object.keys(MEASURES) as MeasureId[];
