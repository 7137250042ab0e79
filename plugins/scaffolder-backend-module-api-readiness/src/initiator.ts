import type {
  AuthService,
  BackstageCredentials,
} from '@backstage/backend-plugin-api';
import { API_READINESS_PLUGIN_ID } from 'backstage-plugin-api-readiness-common';

/** A token for calling the backend as the user who started the task, never as the scaffolder. */
export async function asInitiator(
  auth: AuthService,
  context: { getInitiatorCredentials(): Promise<BackstageCredentials> },
): Promise<{ token: string }> {
  return auth.getPluginRequestToken({
    onBehalfOf: await context.getInitiatorCredentials(),
    targetPluginId: API_READINESS_PLUGIN_ID,
  });
}
