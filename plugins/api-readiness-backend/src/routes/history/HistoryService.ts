import { reportIncidents, withSpanChanges } from 'api-readiness-engine';
import type {
  HistoryQuery,
  Incident,
  Lane,
  Page,
  Span,
  TimelineQuery,
} from 'backstage-plugin-api-readiness-common';
import { daysAgo } from '../../state/columns';
import { matching, type RowFilter } from '../../state/filter';
import type { HistoryStore } from '../../state/HistoryStore';
import { decodeCursor, DEFAULT_LIMIT, encodeCursor, pageOf } from '../paging';
import {
  unwatchedSince,
  type ReadinessReader,
  type ReadinessState,
} from '../../state/ReadinessReader';

/** The lanes of a page share these equally, so that one which flaps takes nothing from another. */
const SPANS = { page: 4000, lane: 500 };
const CHANGES = { page: 2000, lane: 100 };

const shareOf = ({ page, lane }: typeof SPANS, lanes: number) =>
  Math.min(lane, Math.floor(page / lanes));

/** If no backend watches an estate, its spans stay open in the database. This ends them at the last read. */
function endedIfUnwatched(span: Span, { statuses, now }: ReadinessState): Span {
  if (span.until || span.verdict === 'unknown') return span;
  const status = statuses.find(({ name }) => name === span.estate);
  const since = status && unwatchedSince(status, now);
  return { ...span, until: since && [span.from, since].sort()[1] };
}

/** An incident that outlasts the retention still links to its suspects. */
function withSuspects(
  lane: Pick<Lane, 'api' | 'estate' | 'changes'>,
  incidents: Incident[],
): Lane['changes'] {
  const suspects = incidents
    .filter(({ estate }) => estate === lane.estate)
    .flatMap(incident => incident.suspects ?? [])
    .flatMap(({ api, ...change }) => (api === lane.api ? change : []));
  return [
    ...new Map(
      [...suspects, ...lane.changes].map(one => [one.id, one]),
    ).values(),
  ];
}

/** Past verdicts, and changes of pins, packages, Compositions and schemas. */
export class HistoryService {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly history: HistoryStore,
  ) {}

  async list({
    days,
    limit = DEFAULT_LIMIT,
    cursor,
    ...query
  }: HistoryQuery): Promise<Page<Span>> {
    const state = await this.reader.state();
    const { platform, statuses } = state;
    const known: [RowFilter, RowFilter] = [
      { column: 'estate', values: statuses.map(({ name }) => name) },
      { column: 'api', values: platform.apis.map(({ id }) => id) },
    ];
    const { items, lastKey, ...counted } = await this.history.page(
      matching(query, []),
      {
        limit,
        known: { allOf: known },
        before: cursor
          ? Number.parseInt(decodeCursor(cursor).slice(0, 9), 10) || 0
          : undefined,
        since: days ? daysAgo(days) : undefined,
      },
    );
    return {
      items: items.map(span => endedIfUnwatched(span, state)),
      nextCursor: lastKey ? encodeCursor(String(lastKey)) : undefined,
      ...counted,
    };
  }

  async listLanes(query: TimelineQuery): Promise<Page<Lane>> {
    const state = await this.reader.state();
    const page = pageOf(
      state.platform.apis
        .filter(({ id }) => id === (query.api ?? id))
        .flatMap(({ id }) =>
          state.statuses
            .filter(({ name }) => name === (query.estate ?? name))
            .map(({ name }) => ({ api: id, estate: name })),
        ),
      ({ api, estate }) => `${api} ${estate}`,
      query,
    );
    const maxSpans = shareOf(SPANS, page.items.length);
    const maxChanges = shareOf(CHANGES, page.items.length);
    // One more than is shown tells whether any were left out.
    const stored = await this.history.newestOf(
      page.items,
      { spans: maxSpans + 1, changes: maxChanges + 1 },
      query.change,
    );
    const since = query.days ? daysAgo(query.days) : '';
    const incidents = reportIncidents(state.statuses);
    const items = stored.map(lane => {
      const spans = lane.spans.filter(({ until }) => !until || until > since);
      const changes = withSpanChanges(
        withSuspects(lane, incidents),
        spans,
      ).filter(({ id, at }) => at > since || id === query.change);
      const shown = changes.filter(
        ({ id }, index) => index < maxChanges || id === query.change,
      );
      return {
        ...lane,
        spans: spans
          .slice(0, maxSpans)
          .map(span => endedIfUnwatched(span, state))
          .map(({ from, until, verdict, reason }) => ({
            from,
            until,
            verdict,
            reason,
          })),
        hasEarlierSpans: spans.length > maxSpans,
        changes: shown,
        hasEarlierChanges: changes.length > shown.length,
      };
    });
    return { ...page, items };
  }
}
