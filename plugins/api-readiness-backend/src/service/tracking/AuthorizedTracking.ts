import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import { withoutDetails } from 'api-readiness-engine/internal';
import {
  apiReadinessDetailsReadPermission,
  apiReadinessReadPermission,
  type Page,
  type PageQuery,
  type TrackedRequest,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Authorizer } from '../../permissions/Authorizer';
import { mapPage } from '../paging';
import type { TrackingService } from './TrackingService';

export class AuthorizedTracking {
  constructor(
    private readonly service: TrackingService,
    private readonly authorizer: Authorizer,
  ) {}

  /** The caller's own requests, and nobody else's. */
  async list(
    query: PageQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<TrackedRequest>> {
    const grant = await this.authorizer.requireAndGrant(
      apiReadinessReadPermission,
      apiReadinessDetailsReadPermission,
      credentials,
    );
    const user = this.authorizer.userRef(credentials);
    if (!user)
      throw new NotAllowedError(
        "Only a user has requests. Call this with a user's token",
      );
    return mapPage(
      await this.service.list(user, query),
      ({ request, owner }) => {
        // A GitOps object's error may be about any tenant's file.
        const namespace = request.details?.error
          ? undefined
          : request.namespace;
        return grant.allows({ estate: request.estate, owner, namespace })
          ? request
          : withoutDetails(request);
      },
    );
  }
}
