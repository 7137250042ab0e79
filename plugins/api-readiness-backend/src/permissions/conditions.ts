// Turns a policy's conditions into database filters.
import type { PermissionCriteria } from '@backstage/plugin-permission-common';
import {
  isAndCriteria,
  isNotCriteria,
  isOrCriteria,
} from '@backstage/plugin-permission-node';
import type { PlatformApi } from 'api-readiness-engine';
import type { RowFilter } from '../state/filter';
import { ANY_OWNER, type DetailsFilter } from './rules';

export function namespacesIn(
  criteria: PermissionCriteria<DetailsFilter>,
): string[] {
  if (isAndCriteria(criteria)) return criteria.allOf.flatMap(namespacesIn);
  if (isOrCriteria(criteria)) return criteria.anyOf.flatMap(namespacesIn);
  if (isNotCriteria(criteria)) return namespacesIn(criteria.not);
  return criteria.field === 'namespace' ? criteria.values : [];
}

/** The database has no owner column, so a rule about owners becomes a filter on their APIs. */
export function toRowFilter(
  criteria: PermissionCriteria<DetailsFilter>,
  apis: PlatformApi[],
  byDefault: RowFilter,
): RowFilter {
  const convert = (part: PermissionCriteria<DetailsFilter>) =>
    toRowFilter(part, apis, byDefault);
  if (isAndCriteria(criteria))
    return {
      allOf: [
        convert(criteria.allOf[0]),
        ...criteria.allOf.slice(1).map(convert),
      ],
    };
  if (isOrCriteria(criteria))
    return {
      anyOf: [
        convert(criteria.anyOf[0]),
        ...criteria.anyOf.slice(1).map(convert),
      ],
    };
  if (isNotCriteria(criteria)) return { not: convert(criteria.not) };
  const { field, values } = criteria;
  if (field === 'isAllowedByDefault') return byDefault;
  if (field !== 'owner') return { column: field, values };
  return {
    column: 'api',
    values: apis
      .filter(
        ({ settings: { owner } }) =>
          owner && values.some(value => value === owner || value === ANY_OWNER),
      )
      .map(api => api.id),
  };
}
