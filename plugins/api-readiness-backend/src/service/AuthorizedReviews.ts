import type {
  AuditorService,
  AuthService,
  BackstageCredentials,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import {
  ConflictError,
  NotAllowedError,
  NotFoundError,
} from '@backstage/errors';
import {
  buildQueue,
  reportApi,
  withReviewStatus,
  type ReviewContext,
} from 'api-readiness-engine/internal';
import {
  apiReadinessDetailsReadPermission,
  apiReadinessReadPermission,
  apiReadinessReviewPermission,
  exposureOf,
  type Page,
  type Review,
  type ReviewInput,
  type ReviewItem,
  type ReviewsQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Request } from 'express';
import type { Settings } from '../config/settings';
import type { Stores } from '../database/openStores';
import { Authorizer, refusal, type Grant } from '../permissions/Authorizer';
import { withholdFromApi } from '../permissions/withhold';
import { pageOf } from './paging';
import { ReadinessReader } from './ReadinessReader';

interface Dependencies {
  settings: Settings;
  stores: Stores;
  reader: ReadinessReader;
  authorizer: Authorizer;
  auditor: AuditorService;
  auth: AuthService;
  userInfo: UserInfoService;
}

/** An item may touch the APIs of several owners, and any of them may review it. */
const covers = (grant: Grant, { owners }: ReviewItem) =>
  owners.length > 0
    ? owners.some(owner => grant.allows({ owner }))
    : grant.allows({});

function exposureIn(
  { id, content, apis }: ReviewItem,
  reviewContext: ReviewContext,
  details: Grant,
): ReviewItem['exposure'] {
  if (!content.exposes) return undefined;
  const findings = reviewContext.platform.apis
    .filter(api => apis.some(touched => touched.id === api.id))
    .map(api =>
      withholdFromApi(
        withReviewStatus(
          reportApi(api, reviewContext.platform, reviewContext.statuses),
          reviewContext,
        ),
        details.allows,
      ),
    )
    .flatMap(api =>
      api.narrowings
        .filter(({ review }) => review?.subject === id)
        .flatMap(narrowing => exposureOf(api, narrowing.id)),
    );
  // Each of its APIs that an estate has gives the same readers.
  return [...Map.groupBy(findings, finding => finding.estate).values()].map(
    same => same.find(finding => finding.details) ?? same[0],
  );
}

/** The review queue, and reviews, for a caller who may have them. */
export class AuthorizedReviews {
  constructor(private readonly deps: Dependencies) {}

  async list(
    { scope = 'mine', include, type, id, ...page }: ReviewsQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<ReviewItem>> {
    const { authorizer, reader, auth, userInfo } = this.deps;
    await authorizer.require(apiReadinessReadPermission, credentials);
    const isUser = auth.isPrincipal(credentials, 'user');
    const grant = await authorizer.grant(
      apiReadinessReviewPermission,
      credentials,
    );
    const claims =
      isUser && scope === 'mine'
        ? (await userInfo.getUserInfo(credentials)).ownershipEntityRefs.map(
            ref => ref.toLowerCase(),
          )
        : undefined;
    // What has no owner would otherwise be in nobody's queue.
    const isMine = ({ owners }: ReviewItem) =>
      !claims ||
      owners.length === 0 ||
      owners.some(owner => claims.includes(owner));
    const isWanted = (item: ReviewItem) =>
      isMine(item) &&
      (include || item.reasons.length > 0) &&
      (type ?? item.type) === item.type;
    const details = await authorizer.grant(
      apiReadinessDetailsReadPermission,
      credentials,
    );
    const reviewContext = await reader.reviewContext();
    const items = buildQueue(reviewContext)
      .filter(item => (id === undefined ? isWanted(item) : item.id === id))
      .map(item => ({
        ...item,
        exposure: exposureIn(item, reviewContext, details),
        mayReview: isUser && covers(grant, item),
      }));
    return pageOf(items, item => item.id, page);
  }

  async add(
    input: ReviewInput,
    credentials: BackstageCredentials,
    request: Request,
  ): Promise<Review> {
    const { settings, stores, reader, authorizer, auditor, auth } = this.deps;
    const { outcome } = input;
    const [subject, contentHash, comment] = [
      input.subject,
      input.contentHash,
      input.comment ?? '',
    ].map(settings.redact);
    const event = await auditor.createEvent({
      eventId: 'review',
      severityLevel: 'medium',
      request,
      meta: { subject, contentHash, outcome, comment },
    });
    try {
      await authorizer.require(apiReadinessReadPermission, credentials);
      if (!auth.isPrincipal(credentials, 'user'))
        throw new NotAllowedError(
          'A review names its author, so only a user can make one',
        );
      const item = buildQueue(await reader.reviewContext()).find(
        ({ id }) => id === input.subject,
      );
      if (!item)
        throw new NotFoundError(
          `Nothing to review has the id "${subject}". It may have been settled in Git`,
        );
      if (
        !covers(
          await authorizer.grant(apiReadinessReviewPermission, credentials),
          item,
        )
      ) {
        throw refusal(
          apiReadinessReviewPermission,
          item.owners.length > 0
            ? ` for the APIs of ${item.owners.join(' or ')}`
            : '',
        );
      }
      if (item.contentHash !== input.contentHash)
        throw new ConflictError(
          'It has changed in Git since you read it. Read it again, and then review it',
        );

      const review = {
        subject: item.id,
        contentHash: item.contentHash,
        outcome,
        comment: comment || undefined,
        author: credentials.principal.userEntityRef,
        at: new Date().toISOString(),
      };
      await stores.reviews.add({ ...review, content: item.content });
      await event.success();
      return review;
    } catch (error) {
      await event.fail({ error: error as Error });
      throw error;
    }
  }
}
