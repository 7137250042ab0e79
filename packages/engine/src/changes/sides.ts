import type { Change } from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../ecosystems';
import { objectNameOf, type ApiDefinition } from '../model/definitions';
import { kindKey } from '../model/kinds';
import { definedFor } from '../repository/apiIdentity';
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
  /** What the object that held `before` holds after the change. Its kind may differ. Absent if the object is deleted. */
  successor?: ApiDefinition;
}

/** Pairs the APIs by kind, with the definitions that an estate's overlay gives, or else the shared ones. */
export function pairApis({ before, after }: Sides, estate?: string): ApiPair[] {
  const [was, is] = [before, after].map(
    ({ apis }) =>
      new Map(
        apis.map(api => [kindKey(api), definedFor(api, estate)?.definition]),
      ),
  );
  const keyOf = (definition: ApiDefinition) =>
    `${definition.type}/${objectNameOf(definition)}`;
  const objects = new Map(
    [...is.values()].filter(d => d !== undefined).map(d => [keyOf(d), d]),
  );
  return uniqueBy([...after.apis, ...before.apis], kindKey).map(api => {
    const pair = {
      api,
      before: was.get(kindKey(api)),
      after: is.get(kindKey(api)),
    };
    if (!pair.before) return pair;
    // Where instances outlive their definition, one of another name is an attempt to take them over.
    const heir =
      frameworkOf(pair.before).keepsInstances &&
      pair.after?.type === pair.before.type
        ? pair.after
        : undefined;
    return { ...pair, successor: objects.get(keyOf(pair.before)) ?? heir };
  });
}

export const AUTHOR = 'Author of the change';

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
