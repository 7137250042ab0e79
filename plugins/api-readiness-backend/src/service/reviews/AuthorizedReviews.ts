import type {
  AuditorService,
  BackstageCredentials,
} from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import type { Redactor } from 'api-readiness-engine/internal';
import {
  apiReadinessDetailsReadPermission,
  apiReadinessReadPermission,
  apiReadinessReviewPermission,
  type Page,
  type Review,
  type ReviewInput,
  type ReviewItem,
  type ReviewsQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Request } from 'express';
import {
  refusal,
  type Authorizer,
  type Grant,
} from '../../permissions/Authorizer';
import { audited } from '../audited';
import { mapPage } from '../paging';
import type { ReviewService } from './ReviewService';

/** An item may touch the APIs of several owners, and any of them may review it. */
const covers = (grant: Grant, { owners }: ReviewItem) =>
  owners.length > 0
    ? owners.some(owner => grant.allows({ owner }))
    : grant.allows({});

export class AuthorizedReviews {
  constructor(
    private readonly service: ReviewService,
    private readonly authorizer: Authorizer,
    private readonly auditor: AuditorService,
    private readonly redact: Redactor,
  ) {}

  async list(
    { scope = 'mine', ...query }: ReviewsQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<ReviewItem>> {
    const { authorizer } = this;
    await authorizer.require(apiReadinessReadPermission, credentials);
    const review = await authorizer.grant(
      apiReadinessReviewPermission,
      credentials,
    );
    const details = await authorizer.grant(
      apiReadinessDetailsReadPermission,
      credentials,
    );
    const page = await this.service.list(query, {
      ownedBy:
        scope === 'mine'
          ? await authorizer.ownershipRefs(credentials)
          : undefined,
      mayRead: details.allows,
    });
    const isUser = authorizer.userRef(credentials) !== undefined;
    return mapPage(page, item => ({
      ...item,
      mayReview: isUser && covers(review, item),
    }));
  }

  add(
    input: ReviewInput,
    credentials: BackstageCredentials,
    request: Request,
  ): Promise<Review> {
    const meta = {
      subject: this.redact(input.subject),
      contentHash: this.redact(input.contentHash),
      outcome: input.outcome,
      comment: this.redact(input.comment ?? ''),
    };
    return audited(
      this.auditor,
      { eventId: 'review', severityLevel: 'medium', request, meta },
      () => this.#add(input, credentials),
    );
  }

  async #add(
    input: ReviewInput,
    credentials: BackstageCredentials,
  ): Promise<Review> {
    const { authorizer } = this;
    await authorizer.require(apiReadinessReadPermission, credentials);
    const author = authorizer.userRef(credentials);
    if (!author)
      throw new NotAllowedError(
        'A review names its author, so only a user can make one',
      );
    const grant = await authorizer.grant(
      apiReadinessReviewPermission,
      credentials,
    );
    return this.service.add(input, author, item => {
      if (!covers(grant, item))
        throw refusal(
          apiReadinessReviewPermission,
          item.owners.length > 0
            ? ` for the APIs of ${item.owners.join(' or ')}`
            : '',
        );
    });
  }
}
