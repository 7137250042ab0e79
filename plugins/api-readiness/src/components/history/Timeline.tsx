import {
  VERDICT_LABELS,
  type HistoryQuery,
  type Span,
} from 'backstage-plugin-api-readiness-common/internal';
import { usePolled } from '../../hooks/usePolled';
import { useUrlState } from '../../hooks/useUrlState';
import { Age, Timestamp } from '../common/Age';
import common from '../common/common.module.css';
import { ChoiceFilter } from '../common/Filters';
import { ListFilters } from '../common/ListFilters';
import { Loaded } from '../common/Loaded';
import { Version } from '../common/PackageVersion';
import { More, Panel } from '../common/Panel';
import { VerdictPill } from '../common/Pill';
import { Prose } from '../common/text';
import styles from './timeline.module.css';
import { Track, type TrackProps } from './Track';

/** The most that one request returns. Older changes are left out, and the page says so. */
const MAX_SPANS = 500;
const MAX_CHANGES = 20;

const RANGES = [
  { id: '30', label: 'Last 30 days' },
  { id: '7', label: 'Last 7 days' },
  { id: '1', label: 'Last day' },
];

function PackageChanges({ span }: { span: Span }): JSX.Element {
  return (
    <>
      {span.packageChanges.map(({ name, from, to }) => (
        <span key={name}>
          ◆ {name} <Version image={from} /> → <Version image={to} />{' '}
        </span>
      ))}
    </>
  );
}

interface LaneProps extends TrackProps {
  label: string;
}

function Lane({ label, spans, percent }: LaneProps): JSX.Element {
  const [latest] = spans;
  // An outage in the middle of a verdict does not restart it.
  const earlier = spans.findIndex(
    span => span.verdict !== latest.verdict && span.verdict !== 'unknown',
  );
  const run = earlier < 0 ? spans : spans.slice(0, earlier);
  const began = run.findLast(span => span.verdict === latest.verdict) ?? latest;
  const lastPackageChange = spans.find(span => span.packageChanges.length > 0);
  return (
    <li className={styles.lane} aria-label={`History of ${label}`}>
      <strong>{label}</strong>
      <div className={common.tight}>
        <Track spans={spans} percent={percent} />
        <p className={common.small}>
          <strong>{VERDICT_LABELS[latest.verdict]}</strong> since{' '}
          {earlier < 0 && 'at least '}
          <Timestamp time={began.from} />
          {run.some(span => span.verdict !== latest.verdict) &&
            ', except while the estate could not be read'}
          {earlier >= 0 &&
            `; before that, ${VERDICT_LABELS[spans[earlier].verdict].toLowerCase()}`}
          .{' '}
          {latest.until && (
            <>
              Not read since <Timestamp time={latest.until} />.{' '}
            </>
          )}
          {lastPackageChange && (
            <>
              <PackageChanges span={lastPackageChange} />
              <Age time={lastPackageChange.from} />.
            </>
          )}
        </p>
        {spans.length > 1 && (
          <More
            label={
              spans.length > MAX_CHANGES
                ? `The last ${MAX_CHANGES} changes`
                : 'All changes'
            }
          >
            <ol className={common.list}>
              {spans.slice(0, MAX_CHANGES).map((span, index) => (
                <li key={index}>
                  <Timestamp time={span.from} />{' '}
                  <VerdictPill verdict={span.verdict} />{' '}
                  <PackageChanges span={span} />
                  <span className={common.muted}>
                    <Prose>{span.reason}</Prose>
                  </span>
                </li>
              ))}
            </ol>
          </More>
        )}
      </div>
    </li>
  );
}

/** Ignores `unknown` spans: an unreadable estate does not show that the API was ever installed. */
function wasNeverInstalled(spans: Span[]): boolean {
  const known = spans.filter(({ verdict }) => verdict !== 'unknown');
  return (
    known.length > 0 &&
    known.every(({ verdict }) => verdict === 'not-installed')
  );
}

function Lanes({
  spans,
  days,
  estate,
  labelOf,
}: {
  spans: Span[];
  estate?: string;
  days?: number;
  labelOf(span: Span): string;
}): JSX.Element {
  const now = Date.now();
  const start = Math.max(
    Math.min(now - 1000, ...spans.map(span => Date.parse(span.from))),
    days ? now - days * 24 * 60 * 60_000 : 0,
  );
  const percent = (time?: string) =>
    time
      ? Math.min(
          100,
          Math.max(0, (100 * (Date.parse(time) - start)) / (now - start)),
        )
      : 100;
  const lanes = [...Map.groupBy(spans, span => `${span.api} ${span.estate}`)]
    .filter(([, own]) => !wasNeverInstalled(own))
    .sort(([a], [b]) => a.localeCompare(b));
  if (lanes.length === 0)
    return (
      <p className={common.muted}>
        No verdicts have been recorded{estate && ` on ${estate}`} yet. History
        starts when an API is first seen on an estate.
      </p>
    );
  return (
    <>
      <div className={styles.lane}>
        <p className={`${styles.axis} ${common.small}`}>
          <Timestamp time={new Date(start).toISOString()} />

          <span>now</span>
        </p>
      </div>
      <ul className={common.list}>
        {lanes.map(([key, own]) => (
          <Lane
            key={key}
            label={labelOf(own[0])}
            spans={own}
            percent={percent}
          />
        ))}
      </ul>
    </>
  );
}

/** Verdicts and package changes over time. A lane for each estate of an API, or each API of an estate. */
export function Timeline({
  scope,
  labelOf,
}: {
  scope: Pick<HistoryQuery, 'api' | 'estate'>;
  labelOf(span: Span): string;
}): JSX.Element {
  const [get, set] = useUrlState();
  const days = RANGES.some(({ id }) => id === get('days'))
    ? Number(get('days'))
    : undefined;
  const state = usePolled(['history', scope, days], client =>
    client.listHistory({ ...scope, days, limit: MAX_SPANS }),
  );
  return (
    <Panel title="Timeline">
      <ListFilters isAnySet={get('days') !== ''}>
        <ChoiceFilter
          label="Period"
          all="All history"
          options={RANGES}
          value={get('days')}
          onChange={value => set({ days: value })}
        />
      </ListFilters>
      <Loaded state={state} what="the timeline">
        {({ items, total }) => (
          <>
            <Lanes
              spans={items}
              estate={scope.estate}
              days={days}
              labelOf={labelOf}
            />
            {total > items.length && (
              <p className={common.small}>
                Only the newest {items.length} of {total} changes are drawn.
              </p>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
