import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { apiReadinessRefreshPermission } from 'backstage-plugin-api-readiness-common';
import type { Authorizer } from '../../permissions/Authorizer';

export class AuthorizedRefresh {
  constructor(
    private readonly refresh: () => Promise<unknown>,
    private readonly authorizer: Authorizer,
  ) {}

  async trigger(credentials: BackstageCredentials): Promise<void> {
    await this.authorizer.require(apiReadinessRefreshPermission, credentials);
    await this.refresh();
  }
}
