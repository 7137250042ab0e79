import type { MetricsService } from '@backstage/backend-plugin-api/alpha';
import { readinessOn } from 'api-readiness-engine';
import { ReadinessReader, type ReadinessState } from '../state/ReadinessReader';

type Point = [value: number, attributes: Record<string, string>];

function installedApis({ platform, statuses }: ReadinessState) {
  return platform.apis
    .flatMap(api =>
      statuses.map(status => ({
        ...readinessOn(status, api.id),
        about: {
          api: api.id,
          estate: status.name,
          owner: api.settings.owner ?? '',
        },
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
): CountSyncError {
  for (const [name, [description, pointsOf]] of Object.entries(GAUGES)) {
    // An exporter goes on serving a series' last value, so one that has ended is set to zero.
    const everSeen = new Set<string>();
    metrics
      .createObservableGauge(`api_readiness.${name}`, { description })
      .addCallback(async result => {
        const values = new Map(
          pointsOf(await reader.state()).map(([value, attributes]) => [
            JSON.stringify(attributes),
            value,
          ]),
        );
        for (const key of values.keys()) everSeen.add(key);
        for (const key of everSeen)
          result.observe(values.get(key) ?? 0, JSON.parse(key));
      });
  }
  const errors = metrics.createCounter('api_readiness.sync_errors', {
    description:
      'Failed reads of an estate or repository, and failed writes to the database',
  });
  return (type, source) => errors.add(1, { type, source });
}
