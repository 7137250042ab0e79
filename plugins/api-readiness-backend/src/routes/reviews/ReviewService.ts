import { ConflictError, NotFoundError } from '@backstage/errors';
import {
  buildQueue,
  isOwnedBy,
  recordReview,
  reportApi,
  subjectsOf,
  withReviewStatus,
  type Redactor,
  type ReviewContext,
} from 'api-readiness-engine';
import {
  exposureOf,
  reviewSchema,
  type Page,
  type Review,
  type ReviewInput,
  type ReviewItem,
  type ReviewsQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ReviewStore } from '../../state/ReviewStore';
import type { Access } from '../../permissions/Access';
import type { Scope } from '../../permissions/DefaultRule';
import { withholdFromApi, type MayRead } from '../../permissions/withhold';
import type { ReadinessReader } from '../../state/ReadinessReader';
import { pageOf } from '../paging';

/** An item may touch the APIs of several owners, and any of them may review it. */
const scopesOf = ({ owners }: ReviewItem): Scope[] =>
  owners.length > 0 ? owners.map(owner => ({ owner })) : [{}];

const MAX_NEW_READERS = 200;
/** How many of an item's reviews are shown. */
const MAX_SHOWN = { inList: 5, alone: 1000 };

const subjectsIn = ({ platform }: ReviewContext, ids: string[]) =>
  subjectsOf(platform).filter(({ id }) => ids.includes(id));

function readableNewReaders(item: ReviewItem, mayRead: MayRead): ReviewItem {
  const { newReaders, owners } = item;
  if (!newReaders) return item;
  const allowed = newReaders.filter(({ estate, namespace }) =>
    (owners.length > 0 ? owners : [undefined]).some(owner =>
      mayRead({ estate, namespace, owner }),
    ),
  );
  return {
    ...item,
    newReaders: allowed.slice(0, MAX_NEW_READERS),
    newReadersOmitted:
      Math.max(0, allowed.length - MAX_NEW_READERS) || undefined,
    newReadersWithheld: allowed.length < newReaders.length || undefined,
  };
}

/** Why a review must be refused, if the item is not as its reviewer read it. */
function conflictOf(item: ReviewItem, input: ReviewInput): string | undefined {
  if (item.contentHash !== input.contentHash)
    return 'It has changed in Git since you read it. Read it again, and then review it';
  if (input.readersHash && input.readersHash !== item.readersHash)
    return 'The users who can read its credential have changed since you read it. Read it again, and then review it';
  if (item.lastGood && input.outcome === 'endorsed')
    return 'The register has mistakes, so this is its last good copy, and Git may now say something else. Correct the register, and then endorse it';
  return undefined;
}

function exposureIn(
  { id, content, apis }: ReviewItem,
  context: ReviewContext,
  mayRead: MayRead,
): ReviewItem['exposure'] {
  if (!content.exposes) return undefined;
  const { platform, statuses } = context;
  const findings = platform.apis
    .filter(api => apis.some(touched => touched.id === api.id))
    .map(api =>
      withholdFromApi(
        withReviewStatus(reportApi(api, platform, statuses), context),
        mayRead,
      ),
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
    { scope = 'mine', include, type, id, ...page }: ReviewsQuery,
    access: Access,
  ): Promise<Page<ReviewItem>> {
    const { mayRead } = access;
    const owner = scope === 'mine' ? access.owner : undefined;
    const isWanted = (item: ReviewItem) =>
      isOwnedBy(owner, item.owners) &&
      (include || item.reasons.length > 0) &&
      (type ?? item.type) === item.type;
    const context = await this.reader.reviewContext();
    const queue =
      id === undefined
        ? buildQueue(context).filter(isWanted)
        : buildQueue(context, subjectsIn(context, [id]));
    const { items, ...rest } = pageOf(queue, item => item.id, page);
    const subjects = subjectsIn(
      context,
      items.map(item => item.id),
    );
    const whole = await this.reader.withHistory(
      context,
      subjects,
      id === undefined ? MAX_SHOWN.inList : MAX_SHOWN.alone,
    );
    return {
      ...rest,
      items: buildQueue(whole, subjects).map(item => ({
        ...readableNewReaders(item, mayRead),
        exposure: exposureIn(item, context, mayRead),
        mayReview: access.mayReview(scopesOf(item)),
      })),
    };
  }

  async scopesOf(subject: string): Promise<Scope[]> {
    return scopesOf((await this.#find(subject)).item);
  }

  /** With all of its reviews, since a retry is told by its author's last one. */
  async #find(id: string) {
    const queue = await this.reader.reviewContext();
    const subjects = subjectsIn(queue, [id]);
    const context = await this.reader.withHistory(queue, subjects);
    const item = buildQueue(context, subjects).at(0);
    if (!item) throw this.#notFound(id);
    return { item, context };
  }

  #notFound(subject: string): Error {
    return new NotFoundError(
      `Nothing to review has the id "${this.redact(subject)}". It may have been settled in Git`,
    );
  }

  async add(input: ReviewInput, author: string): Promise<Review> {
    const comment = this.redact(input.comment ?? '') || undefined;
    const { item, context } = await this.#find(input.subject);
    const record = recordReview({ ...input, comment, author }, context);
    if (!record) throw this.#notFound(input.subject);
    const { review, key, earlier } = record;
    const conflict = !earlier && conflictOf(item, input);
    if (conflict) throw new ConflictError(conflict);
    // Parsing drops the fields that are only for storage, such as the readers' names.
    return reviewSchema.parse(earlier ?? (await this.reviews.add(review, key)));
  }
}
