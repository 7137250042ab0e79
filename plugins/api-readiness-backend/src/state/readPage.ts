import type { Knex } from 'knex';

export interface StoredPage<T, Key = string> {
  items: T[];
  total: number;
  /** Where the next page starts. Absent on the last page. */
  lastKey?: Key;
}

interface PageOptions<Row> {
  limit: number;
  /** Columns that together are unique. */
  orderBy: (keyof Row & string)[];
  direction: 'asc' | 'desc';
  /** The values of `orderBy` in the last row of the previous page. */
  after?: (string | number)[];
  select?: (keyof Row & string)[];
}

/** One page of a query's rows, and the count of them all. `last` is set only if more rows follow. */
export async function readPage<Row>(
  matching: Knex.QueryBuilder,
  { limit, orderBy, direction, after, select }: PageOptions<Row>,
): Promise<{ rows: Row[]; total: number; last?: Row }> {
  const query = matching
    .clone()
    .select(select ?? '*')
    .orderBy(orderBy.map(column => ({ column, order: direction })))
    .limit(limit + 1);
  if (after)
    query.whereRaw(
      `(${orderBy}) ${direction === 'asc' ? '>' : '<'} (${after.map(() => '?')})`,
      after,
    );
  const rows: Row[] = await query;
  const [{ total }] = await matching.count({ total: '*' });
  return {
    rows: rows.slice(0, limit),
    total: Number(total),
    last: rows.length > limit ? rows[limit - 1] : undefined,
  };
}
