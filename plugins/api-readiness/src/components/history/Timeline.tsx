import {
  readAllPages,
  type Lane,
  type TimelineQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import { usePolled } from '../../hooks/usePolled';
import { useUrlState } from '../../hooks/useUrlState';
import { Timestamp } from '../common/Age';
import common from '../common/common.module.css';
import { ChoiceFilter } from '../common/Filters';
import { ListFilters } from '../common/ListFilters';
import { Loaded } from '../common/Loaded';
import { Panel } from '../common/Panel';
import type { Axis } from './stretches';
import styles from './timeline.module.css';
import { TimelineLane } from './TimelineLane';

const RANGES = [
  { id: '30', label: 'Last 30 days' },
  { id: '7', label: 'Last 7 days' },
  { id: '1', label: 'Last day' },
];

/** Ignores `unknown` spans: an unreadable estate does not show that the API was ever installed. */
function wasNeverInstalled({ spans, hasEarlierSpans }: Lane): boolean {
  const known = spans.filter(({ verdict }) => verdict !== 'unknown');
  return (
    !hasEarlierSpans &&
    known.length > 0 &&
    known.every(({ verdict }) => verdict === 'not-installed')
  );
}

/** It begins with the first span in the period, or with the linked change if that is earlier. */
function axisOf(lanes: Lane[], days?: number, linkedAt?: string): Axis {
  const now = Date.now();
  const firsts = lanes.map(({ spans }) => Date.parse(spans.at(-1)?.from ?? ''));
  const start = Math.min(
    now - 1000,
    Math.max(Math.min(...firsts), days ? now - days * 24 * 60 * 60_000 : 0),
    linkedAt ? Date.parse(linkedAt) : now,
  );
  return {
    start: new Date(start).toISOString(),
    now: new Date(now).toISOString(),
  };
}

function Lanes({
  all,
  query: { days, estate, change = '' },
  labelOf,
}: {
  all: Lane[];
  query: TimelineQuery;
  labelOf(lane: Lane): string;
}): JSX.Element {
  const lanes = all
    .filter(lane => lane.spans.length > 0 && !wasNeverInstalled(lane))
    .sort((a, b) => labelOf(a).localeCompare(labelOf(b)));
  if (lanes.length === 0)
    return (
      <p className={common.muted}>
        No verdicts have been recorded{estate && ` on ${estate}`} yet. History
        starts when an API is first seen on an estate.
      </p>
    );
  const linked = lanes
    .flatMap(({ changes }) => changes)
    .find(({ id }) => id === change);
  const axis = axisOf(lanes, days, linked?.at);
  return (
    <>
      {change && !linked && (
        <p role="status">The linked change is not on this timeline.</p>
      )}
      <div className={styles.lane}>
        <p className={`${styles.axis} ${common.small}`}>
          <Timestamp time={axis.start} />
          <span>now</span>
        </p>
      </div>
      <ul className={common.list}>
        {lanes.map(lane => (
          <TimelineLane
            key={`${lane.api} ${lane.estate}`}
            label={labelOf(lane)}
            lane={lane}
            axis={axis}
            linkedId={change}
          />
        ))}
      </ul>
    </>
  );
}

/** Verdicts and changes over time. A lane for each estate of an API, or each API of an estate. */
export function Timeline({
  scope,
  labelOf,
}: {
  scope: Pick<TimelineQuery, 'api' | 'estate'>;
  labelOf(lane: Lane): string;
}): JSX.Element {
  const [get, set] = useUrlState();
  const days = RANGES.some(({ id }) => id === get('days'))
    ? Number(get('days'))
    : undefined;
  const query = { ...scope, days, change: get('change') || undefined };
  const state = usePolled(['timeline', query], client =>
    readAllPages(page => client.listLanes({ ...query, ...page })),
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
        {lanes => <Lanes all={lanes} query={query} labelOf={labelOf} />}
      </Loaded>
    </Panel>
  );
}
