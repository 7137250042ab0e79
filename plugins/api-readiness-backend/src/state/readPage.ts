import type { Knex } from 'knex';

export interface StoredPage<T, Key = string> {
  items: T[];
  total: number;
  /** Counting stopped at a limit, so more may match. */
  isTotalPartial?: boolean;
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
  /** Where to stop counting, in a table that grows with time. */
  maxTotal?: number;
}

/** Counts no further than `most`. */
export async function countRows(
  matching: Knex.QueryBuilder,
  most?: number,
): Promise<number> {
  const { client } = matching;
  const rows = matching.clone().select(client.raw('1'));
  const [{ total }] = await client
    .queryBuilder()
    .from((most ? rows.limit(most) : rows).as('counted'))
    .count({ total: '*' });
  return Number(total);
}

/** One page of a query's rows, and the count of them all. `last` is set only if more rows follow. */
export async function readPage<Row>(
  matching: Knex.QueryBuilder,
  { limit, orderBy, direction, after, select, maxTotal }: PageOptions<Row>,
): Promise<Omit<StoredPage<Row>, 'items'> & { rows: Row[]; last?: Row }> {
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
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  const count =
    after || last
      ? await countRows(matching, maxTotal && maxTotal + 1)
      : rows.length;
  const total = Math.min(count, maxTotal ?? count);
  return {
    rows: rows.slice(0, limit),
    total,
    isTotalPartial: count > total || undefined,
    last,
  };
}
