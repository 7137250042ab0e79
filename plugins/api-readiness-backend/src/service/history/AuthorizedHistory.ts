import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  apiReadinessReadPermission,
  type HistoryQuery,
  type Page,
  type Span,
} from 'backstage-plugin-api-readiness-common';
import type { Authorizer } from '../../permissions/Authorizer';
import type { HistoryService } from './HistoryService';

export class AuthorizedHistory {
  constructor(
    private readonly service: HistoryService,
    private readonly authorizer: Authorizer,
  ) {}

  async list(
    query: HistoryQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<Span>> {
    await this.authorizer.require(apiReadinessReadPermission, credentials);
    return this.service.list(query);
  }
}
