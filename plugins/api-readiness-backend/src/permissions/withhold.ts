import {
  apiForReader,
  incidentForReader,
  withoutDeliveryMessage,
  type Platform,
} from 'api-readiness-engine';
import type {
  Api,
  Estate,
  FindingDetail,
  Incident,
  PlatformStatus,
  SourceError,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Scope } from './DefaultRule';

export type MayRead = (scope: Scope) => boolean;

/** A detail lists only some of its instances, so their names are used only if the list is complete. */
const scopeOfDetail = ({
  namespace,
  instances,
  count,
}: Partial<FindingDetail>): Scope => ({
  namespace,
  names: instances?.length === count ? instances : undefined,
});

export function readableIncident(
  incident: Incident,
  { apis }: Platform,
  mayRead: MayRead,
): Incident {
  const { estate } = incident;
  const ownerOf = (id: string) =>
    apis.find(api => api.id === id)?.settings.owner;
  return incidentForReader(incident, ({ api = '', ...detail }) =>
    mayRead({ estate, api, owner: ownerOf(api), ...scopeOfDetail(detail) }),
  );
}

export function withholdFromApi(api: Api, mayRead: MayRead): Api {
  return apiForReader(
    api,
    estate => detail =>
      mayRead({
        estate,
        api: api.id,
        owner: api.owner,
        ...scopeOfDetail(detail),
      }),
  );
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
  const packages = isAllowed
    ? estate.packages
    : estate.packages.map(withoutDeliveryMessage);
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
