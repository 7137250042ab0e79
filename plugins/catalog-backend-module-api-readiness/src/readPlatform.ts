import type { AuthService } from '@backstage/backend-plugin-api';
import {
  API_READINESS_PLUGIN_ID,
  readAllPages,
  type Api,
  type ApiReadinessClient,
  type Estate,
  type RequestOptions,
} from 'backstage-plugin-api-readiness-common/internal';

export type PlatformClient = Pick<
  ApiReadinessClient,
  'listApis' | 'listEstates' | 'getPlatform'
>;

export interface PlatformReading {
  apis: Api[];
  estates: Estate[];
  /** False while a repository has never been read, or its register is broken. */
  hasAllApis: boolean;
}

export async function tokenFor(auth: AuthService): Promise<RequestOptions> {
  return auth.getPluginRequestToken({
    onBehalfOf: await auth.getOwnServiceCredentials(),
    targetPluginId: API_READINESS_PLUGIN_ID,
  });
}

export async function readPlatform(
  client: PlatformClient,
  token: RequestOptions,
): Promise<PlatformReading> {
  // Read the status before the APIs, so that every source that it reports as read has its APIs in the list.
  const { repositories } = await client.getPlatform(token);
  const estates = await readAllPages(page => client.listEstates(page, token));
  const apis = await readAllPages(page => client.listApis(page, token));
  const hasAllApis = repositories.every(
    ({ readAt, register }) => readAt && register !== 'broken',
  );
  return { apis, estates, hasAllApis };
}
