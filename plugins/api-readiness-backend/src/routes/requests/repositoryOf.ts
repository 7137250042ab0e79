import type { EstateSettings } from '../../config/estates';
import type { HostClient } from '../../hosts/HostClient';
import type { HostRepository } from '../../hosts/HostRepository';
import { PublishFailure } from './PublishFailure';

/**
 * An estate's repository for requests. Without `publishing`, it is read with the integration's credentials.
 *
 * @throws PublishFailure if there is none, or if the user's token is needed and missing.
 */
export function repositoryOf(
  { name, requests }: EstateSettings,
  hosts: HostClient,
  publishing?: { token?: string },
): HostRepository {
  if (!requests)
    throw new PublishFailure(
      'not-found',
      `No repository is set for ${name}, so the portal cannot find its instances' files.`,
      'change the manifest in the repository that holds it.',
    );
  const token = publishing?.token || undefined;
  if (publishing && !token && requests.needsUserToken)
    throw new PublishFailure(
      'token',
      'This portal opens pull requests only with your own token for the Git host, and none was given.',
      'start over, and sign in to the Git host when you are asked.',
    );
  return hosts.repositoryAt(requests.url, { branch: requests.branch, token });
}
