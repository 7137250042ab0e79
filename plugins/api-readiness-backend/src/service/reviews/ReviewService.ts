import { ConflictError, NotFoundError } from '@backstage/errors';
import {
  buildQueue,
  reportApi,
  withReviewStatus,
  type Redactor,
  type ReviewContext,
} from 'api-readiness-engine/internal';
import {
  exposureOf,
  type Api,
  type Page,
  type Review,
  type ReviewInput,
  type ReviewItem,
  type ReviewsQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ReviewStore } from '../../database/ReviewStore';
import { mapPage, pageOf } from '../paging';
import type { ReadinessReader } from '../ReadinessReader';

interface QueueOptions {
  /** Lists only the items of these owners, and those without an owner. */
  ownedBy?: string[];
  /** Removes the details that the caller may not read. */
  withhold(api: Api): Api;
}

function exposureIn(
  { id, content, apis }: ReviewItem,
  context: ReviewContext,
  withhold: QueueOptions['withhold'],
): ReviewItem['exposure'] {
  if (!content.exposes) return undefined;
  const { platform, statuses } = context;
  const findings = platform.apis
    .filter(api => apis.some(touched => touched.id === api.id))
    .map(api =>
      withhold(withReviewStatus(reportApi(api, platform, statuses), context)),
    )
    .flatMap(api =>
      api.narrowings
        .filter(({ review }) => review?.subject === id)
        .flatMap(narrowing => exposureOf(api, narrowing.id)),
    );
  // The item's APIs all report the same readers on an estate, so one finding for each estate is enough.
  return [...Map.groupBy(findings, finding => finding.estate).values()].map(
    same => same.find(finding => finding.details) ?? same[0],
  );
}

/** The review queue, and the reviews of its items. */
export class ReviewService {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly reviews: ReviewStore,
    private readonly redact: Redactor,
  ) {}

  async list(
    { include, type, id, ...page }: Omit<ReviewsQuery, 'scope'>,
    { ownedBy, withhold }: QueueOptions,
  ): Promise<Page<ReviewItem>> {
    // An item without an owner would otherwise be in nobody's queue.
    const isOwned = ({ owners }: ReviewItem) =>
      !ownedBy ||
      owners.length === 0 ||
      owners.some(owner => ownedBy.includes(owner));
    const isWanted = (item: ReviewItem) =>
      isOwned(item) &&
      (include || item.reasons.length > 0) &&
      (type ?? item.type) === item.type;
    const context = await this.reader.reviewContext();
    const items = buildQueue(context).filter(item =>
      id === undefined ? isWanted(item) : item.id === id,
    );
    return mapPage(
      pageOf(items, item => item.id, page),
      item => ({ ...item, exposure: exposureIn(item, context, withhold) }),
    );
  }

  async getItem(subject: string): Promise<ReviewItem> {
    const item = buildQueue(await this.reader.reviewContext()).find(
      ({ id }) => id === subject,
    );
    if (!item)
      throw new NotFoundError(
        `Nothing to review has the id "${this.redact(subject)}". It may have been settled in Git`,
      );
    return item;
  }

  async add(
    item: ReviewItem,
    input: ReviewInput,
    author: string,
  ): Promise<Review> {
    if (item.contentHash !== input.contentHash)
      throw new ConflictError(
        'It has changed in Git since you read it. Read it again, and then review it',
      );

    const review = {
      subject: item.id,
      contentHash: item.contentHash,
      outcome: input.outcome,
      comment: this.redact(input.comment ?? '') || undefined,
      author,
      at: new Date().toISOString(),
    };
    await this.reviews.add({ ...review, content: item.content });
    return review;
  }
}
