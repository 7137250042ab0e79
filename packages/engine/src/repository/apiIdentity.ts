import type { Location } from 'backstage-plugin-api-readiness-common';
import type { ApiDefinition } from '../model/definitions';

export type ApiIdentity = Pick<
  ApiDefinition,
  'id' | 'kind' | 'group' | 'plural' | 'type' | 'compositeKind'
>;

export interface ListedApi extends ApiIdentity {
  definition?: ApiDefinition & { notOn?: string[] };
  location?: Location;
  variants?: {
    estate: string;
    definition: ApiDefinition;
    location: Location;
  }[];
  /** True if only some estates' overlays define the API, so the other estates need not have it. */
  isOnlyInOverlays?: boolean;
}

/** The definition that Git gives an estate. Without `estate`, the shared one. */
export function definedFor(
  api: Omit<ListedApi, 'definition'> & {
    definition?: ApiDefinition & { notOn?: string[] };
  },
  estate: string | undefined,
): { definition: ApiDefinition; location: Location } | undefined {
  const { definition, location } = api;
  const own = api.variants?.find(variant => variant.estate === estate);
  const isLeftOut =
    estate && (api.isOnlyInOverlays || definition?.notOn?.includes(estate));
  return (
    own ??
    (definition && location && !isLeftOut
      ? { definition, location }
      : undefined)
  );
}
