import type { PermissionCriteria } from '@backstage/plugin-permission-common';
import {
  isAndCriteria,
  isNotCriteria,
  isOrCriteria,
} from '@backstage/plugin-permission-node';
import {
  readableDetails,
  withNamedStep,
  withNamedSteps,
  type PlatformApi,
} from 'api-readiness-engine/internal';
import type {
  Api,
  Delivery,
  Estate,
  Incident,
  PlatformStatus,
  SourceError,
} from 'backstage-plugin-api-readiness-common/internal';
import type { RowFilter } from '../database/filter';
import { ANY_OWNER, type DetailsFilter, type DetailsScope } from './rules';

export type MayRead = (scope: DetailsScope) => boolean;

/** A GitOps tool's own words are an error's text like any other. */
function withholdDeliveryMessage<T extends { delivery?: Delivery }>(
  subject: T,
  mayRead: boolean,
): T {
  return mayRead || !subject.delivery
    ? subject
    : { ...subject, delivery: { ...subject.delivery, message: undefined } };
}

export function withholdFromIncident(
  incident: Incident,
  ownerOf: (api: string) => string | undefined,
  mayRead: MayRead,
): Incident {
  const { estate } = incident;
  return withNamedStep(
    readableDetails(incident, ({ api = '', namespace }) =>
      mayRead({ estate, owner: ownerOf(api), namespace }),
    ),
  );
}

export function withholdFromApi(api: Api, mayRead: MayRead): Api {
  const estates = Object.entries(api.estates).map(([estate, readiness]) => {
    const findings = readiness.findings.map(finding =>
      readableDetails(
        withholdDeliveryMessage(finding, mayRead({ estate, owner: api.owner })),
        ({ namespace }) => mayRead({ estate, owner: api.owner, namespace }),
      ),
    );
    return [estate, { ...readiness, findings }] as const;
  });
  return withNamedSteps({ ...api, estates: Object.fromEntries(estates) });
}

export function withholdError<T extends { error?: SourceError }>(
  source: T,
  mayRead: boolean,
): T {
  if (mayRead || !source.error?.detail) return source;
  const { message, next, step } = source.error;
  return { ...source, error: { message, next, step, detailWithheld: true } };
}

export function withholdFromEstate<T extends Omit<Estate, 'apis'>>(
  estate: T,
  mayRead: MayRead,
): T {
  const isAllowed = mayRead({ estate: estate.name });
  const packages = estate.packages.map(item =>
    withholdDeliveryMessage(item, isAllowed),
  );
  return withholdError({ ...estate, packages }, isAllowed);
}

export function withholdFromPlatform(
  platform: PlatformStatus,
  mayRead: MayRead,
): PlatformStatus {
  const repositories = platform.repositories.map(repository =>
    withholdError(repository, mayRead({})),
  );
  return { ...platform, repositories };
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
      .filter(
        ({ settings: { owner } }) =>
          owner && values.some(value => value === owner || value === ANY_OWNER),
      )
      .map(api => api.id),
  };
}
