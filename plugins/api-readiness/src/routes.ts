import { createRouteRef, useRouteRef } from '@backstage/core-plugin-api';
import { API_READINESS_PLUGIN_ID } from 'backstage-plugin-api-readiness-common';

/** A legacy route ref, which both frontend systems accept. */
export const rootRouteRef = createRouteRef({ id: API_READINESS_PLUGIN_ID });

export const REPORT_PATH = 'report';

/** The path of the plugin's page. Undefined in a portal that shows only the cards. */
export function usePagePath(): string | undefined {
  try {
    return useRouteRef(rootRouteRef)();
  } catch {
    return undefined;
  }
}
