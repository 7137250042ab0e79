import type { MetricsService } from '@backstage/backend-plugin-api/alpha';
import { readinessOn, type PlatformApi } from 'api-readiness-engine';
import { ReadinessReader, type ReadinessState } from '../state/ReadinessReader';
import { REPORT_GAUGES } from './report/metrics';
import type { EstateFigures, ReportService } from './report/ReportService';

type Point = [value: number, attributes: Record<string, string>];

const labelsOf = ({ id, settings }: PlatformApi, estate: string) => ({
  api: id,
  estate,
  owner: settings.owner ?? '',
});

function installedApis({ platform, statuses }: ReadinessState) {
  return platform.apis
    .flatMap(api =>
      statuses.map(status => ({
        ...readinessOn(status, api.id),
        about: labelsOf(api, status.name),
      })),
    )
    .filter(({ verdict }) => verdict !== 'not-installed');
}

function sourcesOf({ platform, readAt, statuses }: ReadinessState) {
  return [
    ...statuses.map(({ name, assessment, error }) => ({
      error,
      readAt: assessment?.observedAt,
      about: { source: name, type: 'estate' },
    })),
    ...platform.repositories.map(({ name, error }) => ({
      error,
      readAt: readAt.get(name),
      about: { source: name, type: 'repository' },
    })),
  ];
}

const GAUGES: Record<
  string,
  [description: string, pointsOf: (state: ReadinessState) => Point[]]
> = {
  verdict: [
    "1 for an API's verdict on an estate",
    state =>
      installedApis(state).map(({ verdict, about }) => [
        1,
        { ...about, verdict },
      ]),
  ],
  instances: [
    'How many instances of an API on an estate are in a state',
    state =>
      installedApis(state).flatMap(({ instances, about }) =>
        Object.entries(instances).flatMap(([name, count]): Point[] =>
          count ? [[count, { ...about, state: name }]] : [],
        ),
      ),
  ],
  finding: [
    '1 for each kind of finding that an API has on an estate',
    state =>
      installedApis(state).flatMap(({ findings, about }) =>
        findings.map(({ code }): Point => [1, { ...about, code }]),
      ),
  ],
  source_up: [
    '1 while an estate or a repository can be read',
    state =>
      sourcesOf(state).map(({ error, readAt, about }) => [
        Number(!error && !!readAt),
        about,
      ]),
  ],
  data_age_seconds: [
    'How long ago an estate or a repository was last read',
    state =>
      sourcesOf(state).flatMap(({ readAt, about }): Point[] =>
        readAt ? [[(state.now - Date.parse(readAt)) / 1000, about]] : [],
      ),
  ],
};

/** Counts a read or a write that failed. */
export type CountSyncError = (
  type: 'estate' | 'repository' | 'database',
  source: string,
) => void;

/** The gauges come from the database, so every replica reports the same values. No label names a tenant. */
export function registerMetrics(
  metrics: MetricsService,
  reader: ReadinessReader,
  report: ReportService,
): CountSyncError {
  /** @param ended - An exporter goes on serving a series' last value, so one that has ended is given this. */
  function addGauge(
    name: string,
    description: string,
    read: () => Promise<Point[]>,
    ended: number,
  ): void {
    const everSeen = new Set<string>();
    metrics
      .createObservableGauge(`api_readiness.${name}`, { description })
      .addCallback(async result => {
        const values = new Map(
          (await read()).map(([value, attributes]) => [
            JSON.stringify(attributes),
            value,
          ]),
        );
        for (const key of values.keys()) everSeen.add(key);
        for (const key of everSeen)
          result.observe(values.get(key) ?? ended, JSON.parse(key));
      });
  }
  for (const [name, [description, pointsOf]] of Object.entries(GAUGES))
    addGauge(name, description, async () => pointsOf(await reader.state()), 0);

  // A scrape asks for all the gauges at once, so they share one reading.
  let reading: Promise<EstateFigures[]> | undefined;
  const figures = () =>
    (reading ??= report.byEstate().finally(() => (reading = undefined)));
  for (const [name, [description, pointsOf]] of Object.entries(REPORT_GAUGES))
    addGauge(
      `report_${name}`,
      `${description}, in the last 30 days`,
      async () =>
        (await figures()).flatMap(({ api, estate, figures: own }) =>
          pointsOf(own).flatMap(([value, attributes]): Point[] =>
            value === undefined
              ? []
              : [[value, { ...labelsOf(api, estate), ...attributes }]],
          ),
        ),
      NaN,
    );
  const errors = metrics.createCounter('api_readiness.sync_errors', {
    description:
      'Failed reads of an estate or repository, and failed writes to the database',
  });
  return (type, source) => errors.add(1, { type, source });
}
