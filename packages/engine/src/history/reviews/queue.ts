import {
  isOld,
  isUnusableMark,
  labelOfApi,
  reviewReasonSchema,
  reviewSchema,
  type Api,
  type Defect,
  type Narrowing,
  type Review,
  type ReviewItem,
  type ReviewReason,
  type ReviewType,
} from 'backstage-plugin-api-readiness-common/internal';
import { readinessOn } from '../../verdicts/report';
import type { EstateStatus } from '../../verdicts/types';
import { proofsOf, proofText, type SeenProof } from '../evidence/proofs';
import { fingerprint } from '../../util/json/fingerprint';
import { unique } from '../../util/json/values';
import { hasRunOut } from '../../repository/register/reach';
import type { Platform } from '../../repository/types';
import { compareNames } from '../../util/strings/phrases';
import { nearestEstate } from './nearestEstate';
import { newReaders, readersOf, type Readers } from './readers';
import { subjectsOf, type ReviewSubject } from './subjects';

/** A review, with the content that was reviewed. @public */
export interface StoredReview extends Review {
  content: Record<string, string>;
  /** Who could read the exposed credential at the time of the review. Absent in what 0.1.0 stored. */
  readers?: Readers;
  readersHash?: string;
  /** Set as it is loaded, if this many earlier reviews of its subject were not. */
  omitted?: number;
}

/** The inputs of the queue. Its reasons and order need only each subject's last review, and one proof of each criterion. @public */
export interface ReviewContext {
  platform: Platform;
  statuses: EstateStatus[];
  /** By subject, the oldest first. */
  reviews: ReadonlyMap<string, StoredReview[]>;
  proofs: SeenProof[];
  now: Date;
}

const DAY = 24 * 60 * 60_000;

/** The oldest first. A review under the alternative id may belong to another subject with that id, so its content must match. */
export function reviewsOf(
  { id, otherId = '', content }: ReviewSubject,
  reviews: ReviewContext['reviews'],
): StoredReview[] {
  const field = content.apis ? 'apis' : 'title';
  return [
    ...(reviews.get(otherId) ?? []).filter(
      review => review.content[field] === content[field],
    ),
    ...(reviews.get(id) ?? []),
  ].sort((a, b) => a.at.localeCompare(b.at));
}

/** A review that recorded no readers accepts the current ones, so that an upgrade does not make it stale. */
export function acceptedReaders(
  review: StoredReview | undefined,
  seen: Readers,
): Readers {
  return review ? (review.readers ?? seen) : {};
}

/** A mark is its owner's own decision, so it needs no first review. */
const isMark = ({ type, entry }: ReviewSubject) =>
  type === 'defect' && entry !== undefined && isUnusableMark(entry);

type StatusContext = Pick<ReviewContext, 'reviews' | 'now'> &
  Partial<Pick<ReviewContext, 'statuses'>>;

function reviewStatusOf(
  subject: ReviewSubject,
  { reviews, now, statuses = [] }: StatusContext,
) {
  const { entry, contentHash } = subject;
  const history = reviewsOf(subject, reviews);
  const last = history.at(-1);
  const start = last?.at ?? entry?.date;
  const dueAt =
    start && entry?.reviewEveryDays
      ? new Date(Date.parse(start) + entry.reviewEveryDays * DAY)
      : undefined;
  const readers = readersOf(subject, statuses);
  return {
    readers,
    added: last ? newReaders(acceptedReaders(last, readers), readers) : [],
    history,
    last,
    dueAt: dueAt?.toISOString(),
    changed: last !== undefined && last.contentHash !== contentHash,
    overdue: dueAt !== undefined && dueAt <= now,
  };
}

function itemOf(
  subject: ReviewSubject,
  context: ReviewContext,
): ReviewItem | undefined {
  const {
    id,
    type,
    title,
    apis,
    record,
    content,
    contentHash,
    entry,
    criterion,
  } = subject;
  const proofs = criterion
    ? proofsOf(criterion, apis[0].id, context.proofs)
    : [];
  if (criterion && proofs.length === 0) return undefined;

  const { readers, added, history, last, dueAt, changed, overdue } =
    reviewStatusOf(subject, context);
  const defectBecame = (status: string) =>
    content.defectStatus === status && last?.content.defectStatus !== status;
  const applies: Record<ReviewReason, boolean> = {
    'readers-widened': added.length > 0,
    'defect-removed': defectBecame('removed'),
    'defect-filed': defectBecame('filed'),
    'run-out':
      entry !== undefined && 'until' in entry && hasRunOut(entry, context.now),
    changed,
    overdue,
    'never-reviewed': entry !== undefined && !last && !isMark(subject),
    'changes-requested': last?.outcome === 'changes-requested' && !changed,
    // Only a change in Git clears these four.
    'proof-seen': type === 'criterion',
    proposed: type === 'decision',
    parked: type === 'task',
    inferred: content.evidence === 'inferred' && !isMark(subject),
  };
  const before = last?.content ?? content;
  const old = context.statuses.flatMap(({ name, assessment, error }) =>
    !error && assessment && isOld(assessment.observedAt, context.now.getTime())
      ? [[name, assessment.observedAt]]
      : [],
  );
  return {
    id,
    type,
    title,
    reasons: reviewReasonSchema.options.filter(reason => applies[reason]),
    dueAt,
    owners: unique(apis.flatMap(api => api.settings.owner ?? [])),
    apis: apis.map(api => ({
      id: api.id,
      kind: api.kind,
      label: api.label,
      estates: Object.fromEntries(
        context.statuses.map(status => [
          status.name,
          readinessOn(status, api.id).verdict,
        ]),
      ),
      ...(old.length > 0 && { oldData: Object.fromEntries(old) }),
    })),
    record: record && {
      id: record.id,
      key: record.key,
      repository: record.repository,
      path: record.path,
      url: record.url,
    },
    content,
    contentHash,
    changes: unique([...Object.keys(content), ...Object.keys(before)])
      .filter(field => before[field] !== content[field])
      .map(field => ({
        field,
        before: before[field] ?? '',
        after: content[field] ?? '',
      })),
    reviews: history.map(review => reviewSchema.parse(review)),
    reviewsOmitted:
      history.reduce((sum, { omitted = 0 }) => sum + omitted, 0) || undefined,
    readersHash: content.exposes && fingerprint(readers),
    newReaders: added.length > 0 ? added : undefined,
    lastGood:
      (entry?.source === 'register' &&
        apis.some(api => api.doubts.some(doubt => doubt.lastGood))) ||
      undefined,
    proof:
      criterion &&
      proofText(
        criterion.number,
        labelOfApi(apis[0]),
        proofs,
        context.statuses,
      ),
    nearest:
      type === 'task' ? nearestEstate(apis, context.statuses) : undefined,
  };
}

/** Lower is more urgent. Items whose current content has been reviewed come after all the others. */
function urgencyOf({ reasons, reviews, changes, type }: ReviewItem): number {
  const order = reviewReasonSchema.options;
  if (reasons.length === 0) return Number.MAX_SAFE_INTEGER;
  const isAnswered =
    reviews.length > 0 &&
    changes.length === 0 &&
    !reasons.includes('overdue') &&
    !reasons.includes('readers-widened');
  return (
    order.indexOf(reasons[0]) +
    (isAnswered ? order.length : 0) +
    (type === 'narrowing' ? 0 : 0.5)
  );
}

/** Everything that can be reviewed, the most urgent first. An item without reasons needs no attention. @public */
export function buildQueue(
  context: ReviewContext,
  subjects = subjectsOf(context.platform),
): ReviewItem[] {
  return subjects
    .flatMap(subject => itemOf(subject, context) ?? [])
    .sort(
      (a, b) =>
        urgencyOf(a) - urgencyOf(b) ||
        (a.dueAt ?? '9').localeCompare(b.dueAt ?? '9') ||
        compareNames(a.id, b.id),
    );
}

/** Adds to an API's narrowings and defects who last reviewed them. @public */
export function withReviewStatus(
  api: Api,
  context: StatusContext & Pick<ReviewContext, 'platform'>,
): Api {
  function add<T extends Narrowing | Defect>(type: ReviewType, entry: T): T {
    const subject = subjectsOf(context.platform).find(
      candidate =>
        candidate.type === type &&
        candidate.entry?.id === entry.id &&
        candidate.apis.some(({ id }) => id === api.id),
    );
    if (!subject) return entry;
    const { last, changed, overdue, added } = reviewStatusOf(subject, context);
    if (isMark(subject) && !last && !overdue) return entry;
    const review = {
      subject: subject.id,
      last: last && { author: last.author, at: last.at, outcome: last.outcome },
      changed,
      overdue,
      widened: added.length > 0 || undefined,
    };
    return { ...entry, review };
  }
  return {
    ...api,
    narrowings: api.narrowings.map(entry => add('narrowing', entry)),
    defects: api.defects.map(entry => add('defect', entry)),
  };
}
