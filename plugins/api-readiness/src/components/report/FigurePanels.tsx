import {
  countOf,
  describeDuration,
  formatPercent,
  type ApiReport,
  type Figures,
  type Report,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ReactNode } from 'react';
import common from '../common/common.module.css';
import { Facts } from '../common/Facts';
import { nameOf } from '../common/names';
import { More, Panel, Section } from '../common/Panel';
import { Withheld } from '../common/text';
import { Chart, type ChartSpec } from './Chart';
import { Figure } from './Figure';
import {
  describeTimes,
  ifWatched,
  MEASURES,
  shareOfTime,
  type MeasureId,
} from './measures';
import styles from './report.module.css';

const outcome = (name: keyof Figures['requests']) => (figures: Figures) =>
  ifWatched(figures, figures.requests[name]);

const CHARTS = {
  requestable: {
    title: 'Share of time',
    shape: 'bars',
    format: formatPercent,
    series: [
      {
        label: 'Requestable',
        tone: 'good',
        of: figures => shareOfTime(figures, 'requestable'),
      },
      {
        label: 'Blocked',
        tone: 'bad',
        of: figures => shareOfTime(figures, 'blocked'),
      },
      {
        label: 'Unknown',
        tone: 'unknown',
        of: figures => shareOfTime(figures, 'unknown'),
      },
    ],
  },
  worked: {
    title: 'Outcomes of requests',
    shape: 'bars',
    format: MEASURES.requests.format,
    series: [
      { label: 'Worked', tone: 'good', of: outcome('worked') },
      { label: 'Failed', tone: 'bad', of: outcome('failed') },
      { label: 'Mistakes', tone: 'unknown', of: outcome('mistakes') },
    ],
  },
  ready: {
    title: 'Time to ready',
    shape: 'lines',
    format: describeDuration,
    series: [
      {
        label: 'p95',
        tone: 'unknown',
        of: ({ timeToReady }) => timeToReady?.p95,
      },
      { label: 'p50', tone: 'open', of: MEASURES.ready.of },
    ],
  },
  instances: {
    title: 'Instances',
    shape: 'lines',
    format: MEASURES.instances.format,
    series: [{ ...MEASURES.instances, tone: 'open' }],
  },
  incidents: {
    title: 'Incidents that began',
    shape: 'bars',
    format: MEASURES.incidents.format,
    series: [{ ...MEASURES.incidents, tone: 'bad' }],
  },
} satisfies Partial<Record<MeasureId, ChartSpec>>;

const FIRST_TEAMS = 8;

function Counts({
  label,
  rows,
}: {
  label: string;
  rows: [string, number][];
}): JSX.Element {
  return (
    <ul className={styles.counts} aria-label={label}>
      {rows.map(([name, count], index) => (
        <li key={index}>
          <span>{name}</span> <strong>{count}</strong>
        </li>
      ))}
    </ul>
  );
}

function Teams({ teams = [], teamsWithheld }: Report): JSX.Element | null {
  if (teams.length === 0 && !teamsWithheld) return null;
  const rows = teams
    .toSorted((a, b) => b.instances - a.instances)
    .map(({ team, namespace, instances }): [string, number] => [
      team
        ? nameOf(team)
        : `No known team${namespace ? `, in ${namespace}` : ''}`,
      instances,
    ]);
  return (
    <Panel title="Today's instances, by team">
      {rows.length > 0 && (
        <Counts label="Teams" rows={rows.slice(0, FIRST_TEAMS)} />
      )}
      {rows.length > FIRST_TEAMS && (
        <More label={`${rows.length - FIRST_TEAMS} more`}>
          <Counts label="More teams" rows={rows.slice(FIRST_TEAMS)} />
        </More>
      )}
      {teamsWithheld && <Withheld what="Instances of other teams are" />}
    </Panel>
  );
}

/** The five figures of one API, each with its chart. */
export function FigurePanels({
  report,
  api,
}: {
  report: Report;
  api: ApiReport;
}): JSX.Element {
  const { time, requests, portal, incidents } = api.current;
  const { requestable, worked, readyMinutes } = api.objectives ?? {};
  const atLeast = (target?: number) =>
    target !== undefined && `At least ${target}%`;
  const lasting = (seconds: number) => seconds > 0 && describeDuration(seconds);
  const panel = (
    id: keyof typeof CHARTS,
    facts: Record<string, ReactNode>,
    more?: ReactNode,
  ) => (
    <Panel title={MEASURES[id].label}>
      <div className={styles.lead}>
        <Figure measure={MEASURES[id]} {...api} />
      </div>
      <Chart spec={CHARTS[id]} steps={report.series ?? []} />
      {Object.values(facts).some(Boolean) && <Facts facts={facts} />}
      {more}
    </Panel>
  );
  return (
    <div className={styles.panels}>
      {panel(
        'requestable',
        {
          Objective: atLeast(requestable),
          Requestable: lasting(time.requestable),
          Blocked: lasting(time.blocked),
          Unknown:
            time.unknown > 0 &&
            `${lasting(time.unknown)}, which counts neither way`,
        },
        (report.estates?.length ?? 0) > 1 && (
          <p className={common.small}>Times are summed over estates.</p>
        ),
      )}
      {panel('worked', {
        Objective: atLeast(worked),
        Failed: requests.failed,
        "Requesters' mistakes":
          requests.mistakes > 0 && `${requests.mistakes}, counted apart`,
      })}
      {panel(
        'ready',
        {
          Objective:
            readyMinutes && `95% within ${countOf(readyMinutes, 'minute')}`,
        },
        portal && (
          <Section title="Through the portal">
            <Facts
              facts={{
                Review: describeTimes(portal.review),
                Delivery: describeTimes(portal.delivery),
                Provisioning: describeTimes(portal.provisioning),
              }}
            />
          </Section>
        ),
      )}
      {panel(
        'incidents',
        { 'Time to recover': describeTimes(incidents.timeToRecover) },
        incidents.causes.length > 0 && (
          <Section title="Commonest causes">
            <Counts
              label="Commonest causes"
              rows={incidents.causes.map(({ title, count }) => [title, count])}
            />
          </Section>
        ),
      )}
      {panel(
        'instances',
        {
          'Requests in the period': MEASURES.requests
            .of(api.current)
            ?.toString(),
        },
        api.isUnused && (
          <p>Nobody uses it: it has no instance, and nobody requested one.</p>
        ),
      )}
      <Teams {...report} />
    </div>
  );
}
