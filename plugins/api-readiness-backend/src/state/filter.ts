import type { PermissionCriteria } from '@backstage/plugin-permission-common';
import {
  isAndCriteria,
  isNotCriteria,
  isOrCriteria,
} from '@backstage/plugin-permission-node';
import type { Knex } from 'knex';

const COLUMNS = ['estate', 'api', 'namespace', 'name', 'state'] as const;
type Column = (typeof COLUMNS)[number];

export type RowFilter = PermissionCriteria<{
  column: Column;
  values: string[];
}>;

export function applyFilter(
  query: Knex.QueryBuilder,
  filter: RowFilter,
): Knex.QueryBuilder {
  if (isAndCriteria(filter))
    filter.allOf.forEach(part =>
      query.andWhere(inner => applyFilter(inner, part)),
    );
  else if (isOrCriteria(filter))
    filter.anyOf.forEach(part =>
      query.orWhere(inner => applyFilter(inner, part)),
    );
  else if (isNotCriteria(filter))
    query.whereNot(inner => applyFilter(inner, filter.not));
  else query.whereIn(filter.column, filter.values);
  return query;
}

/** Rows that match every given value and every filter in `others`. */
export function matching(
  values: Partial<Record<Column, string>>,
  others: (RowFilter | undefined)[],
): RowFilter {
  const own = COLUMNS.flatMap((column): RowFilter[] => {
    const value = values[column];
    return value === undefined ? [] : [{ column, values: [value] }];
  });
  const everything = { not: { column: 'estate' as const, values: [] } };
  return {
    allOf: [everything, ...own, ...others.flatMap(filter => filter ?? [])],
  };
}
