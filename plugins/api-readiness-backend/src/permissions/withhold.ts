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

const OWNERS = new WeakMap<Platform, Map<string, string | undefined>>();

/** By API. An incident can have thousands of details. */
function ownersIn(platform: Platform) {
  const owners =
    OWNERS.get(platform) ??
    new Map(platform.apis.map(({ id, settings }) => [id, settings.owner]));
  OWNERS.set(platform, owners);
  return owners;
}

export function readableIncident(
  incident: Incident,
  platform: Platform,
  mayRead: MayRead,
): Incident {
  const { estate } = incident;
  const owners = ownersIn(platform);
  return incidentForReader(incident, ({ api = '', ...detail }) =>
    mayRead({ estate, api, owner: owners.get(api), ...scopeOfDetail(detail) }),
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
