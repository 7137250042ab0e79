import type {
  Figures,
  Times,
} from 'backstage-plugin-api-readiness-common/internal';

type Point = [value: number | undefined, attributes?: Record<string, string>];

const each = (label: string, values: Record<string, number>) =>
  Object.entries(values).map(([name, value]): Point => [
    value,
    { [label]: name },
  ]);

const quantiles = (times: Times | undefined, attributes = {}): Point[] => [
  [times?.p50, { ...attributes, quantile: '0.5' }],
  [times?.p95, { ...attributes, quantile: '0.95' }],
];

const ratio = (percentage?: number): Point[] => [
  [percentage && percentage / 100],
];

/** The report's figures for one API on one estate, over the last 30 days. */
export const REPORT_GAUGES: Record<
  string,
  [description: string, pointsOf: (figures: Figures) => Point[]]
> = {
  requestable_ratio: [
    'The share of known time in which an API was not blocked',
    ({ requestable }) => ratio(requestable),
  ],
  time_seconds: [
    'How long an API was requestable, blocked or unknown',
    ({ time }) => each('standing', time),
  ],
  worked_ratio: [
    'The share of requests that worked',
    ({ worked }) => ratio(worked),
  ],
  requests: [
    'How many instances were made, and how they went',
    ({ requests }) => each('outcome', requests),
  ],
  time_to_ready_seconds: [
    'How long instances took to become healthy, and each stage of requests through the portal',
    ({ timeToReady, portal }) =>
      Object.entries({ ready: timeToReady, ...portal }).flatMap(
        ([stage, times]) => quantiles(times, { stage }),
      ),
  ],
  incidents: [
    'How many incidents began',
    ({ incidents }) => [[incidents.count]],
  ],
  time_to_recover_seconds: [
    'How long incidents took to end',
    ({ incidents }) => quantiles(incidents.timeToRecover),
  ],
};
