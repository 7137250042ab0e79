import type {
  AuditorService,
  BackstageCredentials,
} from '@backstage/backend-plugin-api';
import { NotFoundError } from '@backstage/errors';
import {
  apiReadinessDetailsReadPermission,
  apiReadinessReviewPermission,
  type EvidenceQuery,
  type Failure,
  type FailureExport,
  type Page,
} from 'backstage-plugin-api-readiness-common';
import type { Request } from 'express';
import {
  refusal,
  type Authorizer,
  type Grant,
} from '../../permissions/Authorizer';
import { audited } from '../audited';
import type { EvidenceService } from './EvidenceService';

export class AuthorizedEvidence {
  constructor(
    private readonly service: EvidenceService,
    private readonly authorizer: Authorizer,
    private readonly auditor: AuditorService,
  ) {}

  async list(
    query: EvidenceQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<Failure>> {
    const grant = await this.authorizer.grant(
      apiReadinessDetailsReadPermission,
      credentials,
    );
    return {
      ...(await this.service.list(query, grant.filters)),
      restricted: grant.isRestricted || undefined,
    };
  }

  async export(
    id: string,
    credentials: BackstageCredentials,
  ): Promise<FailureExport> {
    const { failure, mayPin, details } = await this.#requireFailure(
      id,
      credentials,
    );
    return { ...(await this.service.export(failure, details.filters)), mayPin };
  }

  async pin(
    id: string,
    pinned: boolean,
    credentials: BackstageCredentials,
    request: Request,
  ): Promise<Failure> {
    const { failure, mayPin } = await this.#requireFailure(id, credentials);
    const meta = { id: failure.id, pinned };
    return audited(
      this.auditor,
      { eventId: 'evidence-pin', severityLevel: 'medium', request, meta },
      async () => {
        if (!mayPin)
          throw refusal(apiReadinessReviewPermission, ' for this API');
        return this.service.pin(
          failure,
          pinned ? this.authorizer.userRef(credentials) : undefined,
        );
      },
    );
  }

  async #requireFailure(
    id: string,
    credentials: BackstageCredentials,
  ): Promise<{ failure: Failure; mayPin: boolean; details: Grant }> {
    const { authorizer } = this;
    const [details, review] = await Promise.all(
      [apiReadinessDetailsReadPermission, apiReadinessReviewPermission].map(
        permission => authorizer.grant(permission, credentials),
      ),
    );
    const { failure, owner } = await this.service.find(id);
    const scope = {
      estate: failure?.estate,
      namespace: failure?.namespace,
      owner,
    };
    // 403 comes before 404, so that a caller without access cannot learn which ids exist.
    if (!details.allows(scope))
      throw refusal(apiReadinessDetailsReadPermission);
    if (!failure)
      throw new NotFoundError(
        'No failure has this id. It may have passed its retention',
      );
    const isUser = authorizer.userRef(credentials) !== undefined;
    return { failure, details, mayPin: isUser && review.allows(scope) };
  }
}
