import type { PermissionCriteria } from '@backstage/plugin-permission-common';
import {
  isAndCriteria,
  isNotCriteria,
  isOrCriteria,
} from '@backstage/plugin-permission-node';
import type { PlatformApi } from 'api-readiness-engine';
import type {
  Api,
  Estate,
  Finding,
  SourceError,
} from 'backstage-plugin-api-readiness-common';
import type { RowFilter } from '../database/filter';
import type { DetailsFilter, DetailsScope } from './rules';

export type MayRead = (scope: DetailsScope) => boolean;

function withholdFromFinding(
  finding: Finding,
  scope: DetailsScope,
  mayRead: MayRead,
): Finding {
  const { details = [], detailsOmitted, ...open } = finding;
  const allowed = details.filter(({ namespace }) =>
    mayRead({ ...scope, namespace }),
  );
  if (allowed.length === details.length) return finding;
  return {
    ...open,
    details: allowed.length > 0 ? allowed : undefined,
    detailsWithheld: true,
  };
}

export function withholdFromApi(api: Api, mayRead: MayRead): Api {
  const estates = Object.entries(api.estates).map(([estate, readiness]) => {
    const findings = readiness.findings.map(finding =>
      withholdFromFinding(finding, { estate, owner: api.owner }, mayRead),
    );
    return [estate, { ...readiness, findings }] as const;
  });
  return { ...api, estates: Object.fromEntries(estates) };
}

export function withholdError<T extends { error?: SourceError }>(
  source: T,
  mayRead: boolean,
): T {
  if (mayRead || !source.error?.detail) return source;
  const { message, next, step } = source.error;
  return { ...source, error: { message, next, step, detailWithheld: true } };
}

export function withholdFromEstate(estate: Estate, mayRead: MayRead): Estate {
  return withholdError(estate, mayRead({ estate: estate.name }));
}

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
): RowFilter {
  const convert = (part: PermissionCriteria<DetailsFilter>) =>
    toRowFilter(part, apis);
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
  if (field !== 'owner') return { column: field, values };
  return {
    column: 'api',
    values: apis
      .filter(({ settings: { owner } }) => owner && values.includes(owner))
      .map(api => api.id),
  };
}
