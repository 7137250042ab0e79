import {
  coreServices,
  createBackendModule,
  resolvePackagePath,
} from '@backstage/backend-plugin-api';
import type { Span, Verdict } from 'backstage-plugin-api-readiness-common';
import { sampleSeries, type Profile } from './sampleSeries';

const DAY = 24 * 60 * 60_000;
const STEADY: Profile['verdicts'] = [[90, 'usable']];
const UNPROVEN: Profile['verdicts'] = [[90, 'unproven']];
const between = (
  from: number,
  to: number,
  verdict: Verdict,
): Profile['verdicts'] => [
  [from, verdict],
  [to, 'usable'],
];
const US_OUTAGE = [...STEADY, ...between(41, 39, 'unknown')];

const api = (
  id: string,
  readyMinutes: number,
  estates: Record<
    string,
    [
      perWeek: number,
      failing: number,
      instances: number,
      verdicts?: Profile['verdicts'],
    ]
  >,
): Profile[] =>
  Object.entries(estates).map(
    ([estate, [perWeek, failing, instances, verdicts = STEADY]]) => ({
      api: id,
      estate,
      readyMinutes,
      perWeek,
      failing,
      instances,
      verdicts,
    }),
  );

/** Each ends as the demo's snapshots show it. */
const PROFILES = [
  ...api('grafanaprovisioningconnections.platform.example.org', 2, {
    'prod-eu': [2, 0.7, 1, [...UNPROVEN, [20, 'blocked']]],
    'prod-us': [
      1,
      0.7,
      0,
      [...UNPROVEN, [41, 'unknown'], [39, 'unproven'], [20, 'blocked']],
    ],
    staging: [0, 0, 0, UNPROVEN],
  }),
  ...api('grafanaprovisioningrepositories.platform.example.org', 1, {
    'prod-eu': [4, 0.05, 2],
    'prod-us': [4, 0.2, 3, US_OUTAGE],
    staging: [0, 0, 0, UNPROVEN],
  }),
  ...api('grafanastacks.platform.example.org', 4, {
    'prod-eu': [2, 0.03, 1],
    'prod-us': [2, 0.1, 2, US_OUTAGE],
    staging: [3, 0.05, 1],
  }),
  ...api('postgresdatabases.platform.example.org', 12, {
    'prod-eu': [7, 0.02, 1, [...STEADY, ...between(55, 54.5, 'blocked')]],
    'prod-us': [7, 0.2, 3, [...US_OUTAGE, ...between(12, 11, 'blocked')]],
    staging: [10, 0.02, 1],
  }),
  ...api('messagequeues.platform.example.org', 3, { staging: [1, 0, 1] }),
  ...api('previewenvironments.delivery.example.org', 2, {
    staging: [30, 0.04, 1],
  }),
  ...api('securitypolicies.gateway.envoyproxy.io', 0.2, {
    'prod-eu': [1, 0.3, 1],
    staging: [2, 0, 1],
  }),
  ...api('webservices.platform.example.org', 1.5, { staging: [8, 0.06, 1] }),
];

function spansOf({ api: id, estate, verdicts }: Profile, now: number): Span[] {
  const times = verdicts.map(([daysAgo]) =>
    new Date(now - daysAgo * DAY).toISOString(),
  );
  return verdicts.map(([, verdict], index) => ({
    api: id,
    estate,
    verdict,
    from: times[index],
    until: times[index + 1],
    reason: 'Sample data: the demo made this period up.',
    packages: [],
    packageChanges: [],
  }));
}

/** Gives a new demo 90 days of history. It writes the plugin's own tables, which no other module may rely on. */
export default createBackendModule({
  pluginId: 'api-readiness',
  moduleId: 'sample-history',
  register(env) {
    env.registerInit({
      deps: {
        config: coreServices.rootConfig,
        database: coreServices.database,
      },
      async init({ config, database }) {
        if (!config.getOptionalBoolean('demo.sampleHistory')) return;
        const knex = await database.getClient();
        // A module starts before its plugin.
        await knex.migrate.latest({
          directory: resolvePackagePath(
            'backstage-plugin-api-readiness-backend',
            'migrations',
          ),
        });
        await knex.transaction(async transaction => {
          if (await transaction('spans').first()) return;
          const now = Date.now();
          for (const profile of PROFILES) {
            const { api: id, estate } = profile;
            const series = sampleSeries(profile, now);
            if (!series) continue;
            await transaction('series').insert({
              id: series.id,
              estate,
              api: id,
              state: JSON.stringify(series.state),
              is_sample: true,
            });
            await transaction('daily_totals').insert(
              series.days.map(totals => ({
                series: series.id,
                day: totals.day,
                body: JSON.stringify(totals),
              })),
            );
            await transaction('spans').insert(
              spansOf(profile, now).map(span => ({
                key: `${series.id} ${span.from}`,
                estate,
                api: id,
                until: span.until ?? null,
                body: JSON.stringify(span),
              })),
            );
          }
        });
      },
    });
  },
});
