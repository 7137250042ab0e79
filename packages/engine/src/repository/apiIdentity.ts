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
