import type { Change } from 'backstage-plugin-api-readiness-common/internal';
import type { ApiDefinition } from '../model/definitions';
import { isSameKind, kindKey } from '../model/kinds';
import type { Platform, PlatformApi } from '../repository/types';
import { uniqueBy } from '../util/json/values';

/** What Git says without a change, and with it. */
export interface Sides<T = Platform> {
  before: T;
  after: T;
}

/** One API, with Git's definition on each side that has one. */
export interface ApiPair extends Partial<Sides<ApiDefinition>> {
  /** The API after the change or, if the change removes it, before. */
  api: PlatformApi;
}

function definitionOn(
  api: PlatformApi | undefined,
  estate: string | undefined,
): ApiDefinition | undefined {
  if (!api?.location) return undefined;
  const own = api.variants?.find(variant => variant.estate === estate);
  if (own) return own.definition;
  const isLeftOut =
    estate && (api.isOnlyInOverlays || api.definition?.notOn?.includes(estate));
  return isLeftOut ? undefined : api.definition;
}

/** Pairs the APIs by kind, with the definitions that an estate's overlay gives, or else the shared ones. */
export function pairApis({ before, after }: Sides, estate?: string): ApiPair[] {
  return uniqueBy([...after.apis, ...before.apis], kindKey).map(api => {
    const on = ({ apis }: Platform) =>
      definitionOn(
        apis.find(other => isSameKind(other, api)),
        estate,
      );
    return { api, before: on(before), after: on(after) };
  });
}

/** The fields that identify a change's API and estate. */
export const about = (
  api?: Pick<PlatformApi, 'id' | 'kind' | 'label'>,
  estate?: string,
) => ({
  api: api?.id ?? null,
  kind: api?.kind,
  label: api?.label,
  estate: estate ?? null,
});

export const notChecked = (message: string, subject = about()): Change => ({
  code: 'not-checked',
  effect: 'notice',
  ...subject,
  message,
});

/** Whether the API is still in Git after the change, but set aside. */
export const isSetAside = ({ id }: { id: string }, { after }: Sides): boolean =>
  after.setAside?.some(api => api.id === id) ?? false;
