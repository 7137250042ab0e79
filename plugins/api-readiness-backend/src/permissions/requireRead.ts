import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  apiReadinessDetailsReadPermission,
  apiReadinessReadPermission,
} from 'backstage-plugin-api-readiness-common';
import type { Authorizer } from './Authorizer';
import type { MayRead } from './withhold';

/** What `requireRead` asks. */
export const READ_AND_DETAILS = [
  apiReadinessReadPermission,
  apiReadinessDetailsReadPermission,
];

/** Requires `read`, and returns which details the caller may see as well. */
export async function requireRead(
  authorizer: Authorizer,
  credentials: BackstageCredentials,
): Promise<MayRead> {
  const grant = await authorizer.requireAndGrant(
    apiReadinessReadPermission,
    apiReadinessDetailsReadPermission,
    credentials,
  );
  return grant.allows;
}
