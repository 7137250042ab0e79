import type {
  HistoryQuery,
  Page,
  Span,
} from 'backstage-plugin-api-readiness-common';
import { daysAgo } from '../../state/columns';
import { matching, type RowFilter } from '../../state/filter';
import type { HistoryStore } from '../../state/HistoryStore';
import { decodeCursor, DEFAULT_LIMIT, encodeCursor } from '../paging';
import {
  unwatchedSince,
  type ReadinessReader,
} from '../../state/ReadinessReader';

/** Past verdicts and package changes. */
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
    const { platform, statuses, now } = await this.reader.state();
    const known: RowFilter[] = [
      { column: 'estate', values: statuses.map(({ name }) => name) },
      { column: 'api', values: platform.apis.map(({ id }) => id) },
    ];
    const { items, total, lastKey } = await this.history.page(
      matching(query, known),
      {
        limit,
        before: cursor
          ? Number.parseInt(decodeCursor(cursor).slice(0, 9), 10) || 0
          : undefined,
        since: days ? daysAgo(days) : undefined,
      },
    );
    // If no backend watches an estate, its spans stay open in the database. End them at the last read.
    const endOf = ({ estate, from }: Span) => {
      const status = statuses.find(({ name }) => name === estate);
      const since = status && unwatchedSince(status, now);
      return since && [from, since].sort()[1];
    };
    return {
      items: items.map(span =>
        span.until || span.verdict === 'unknown'
          ? span
          : { ...span, until: endOf(span) },
      ),
      nextCursor: lastKey ? encodeCursor(String(lastKey)) : undefined,
      total,
    };
  }
}
