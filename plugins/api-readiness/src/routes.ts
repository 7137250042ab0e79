import { createRouteRef, useRouteRef } from '@backstage/core-plugin-api';
import { API_READINESS_PLUGIN_ID } from 'backstage-plugin-api-readiness-common';

/** Both frontend systems take a reference of this older kind. */
export const rootRouteRef = createRouteRef({ id: API_READINESS_PLUGIN_ID });

/** Where the plugin's page is. A portal may show the cards without it. */
export function usePagePath(): string | undefined {
  try {
    return useRouteRef(rootRouteRef)();
  } catch {
    return undefined;
  }
}
