import { z } from 'zod';
import { apiLabelSchema } from './label';
import { locationSchema } from './record';
import { findingSchema, verdictSchema } from './verdict';

/** @public */
export const reviewOutcomeSchema = z.enum(['endorsed', 'changes-requested']);
/** @public */
export type ReviewOutcome = z.infer<typeof reviewOutcomeSchema>;

/** @public */
export const reviewInputSchema = z
  .strictObject({
    subject: z.string().describe("A queue item's `id`"),
    contentHash: z
      .string()
      .describe("The item's `contentHash` when it was read"),
    readersHash: z
      .string()
      .optional()
      .describe(
        "The item's `readersHash` when it was read. It stops the review from accepting credential readers who were added since",
      ),
    outcome: reviewOutcomeSchema,
    comment: z.string().trim().max(4000).optional(),
  })
  .refine(({ outcome, comment }) => outcome === 'endorsed' || comment, {
    path: ['comment'],
    error: 'say what should change',
  });
/** @public */
export type ReviewInput = z.infer<typeof reviewInputSchema>;

/** An owner's review of one version of an item in Git. It is never changed or removed. @public */
export const reviewSchema = z.object({
  subject: z.string(),
  contentHash: z.string(),
  outcome: reviewOutcomeSchema,
  comment: z.string().optional(),
  author: z.string(),
  at: z.string(),
});
/** @public */
export type Review = z.infer<typeof reviewSchema>;

/** Why an item is in the queue, the most urgent first. @public */
export const reviewReasonSchema = z.enum([
  'readers-widened',
  'defect-removed',
  'defect-filed',
  'run-out',
  'changed',
  'overdue',
  'proof-seen',
  'never-reviewed',
  'proposed',
  'changes-requested',
  'parked',
  'inferred',
]);
/** @public */
export type ReviewReason = z.infer<typeof reviewReasonSchema>;

/** @public */
export const reviewTypeSchema = z.enum([
  'narrowing',
  'defect',
  'decision',
  'criterion',
  'task',
]);
/** @public */
export type ReviewType = z.infer<typeof reviewTypeSchema>;

/** The review status of a narrowing or a defect. @public */
export const reviewStatusSchema = z.object({
  subject: z.string(),
  last: reviewSchema.pick({ author: true, at: true, outcome: true }).optional(),
  changed: z.boolean().describe('The item has changed since the last review'),
  overdue: z.boolean(),
  widened: z
    .boolean()
    .optional()
    .describe('More users can read the credential than at the last review'),
});
/** @public */
export type ReviewStatus = z.infer<typeof reviewStatusSchema>;

const keyReaderSchema = z.object({
  estate: z.string(),
  subject: z.string().describe('A user, a group or a ServiceAccount'),
  namespace: z
    .string()
    .optional()
    .describe(
      'Absent if the subject can read the credential in every namespace',
    ),
});
/** Someone who can read the credential that a narrowing exposes. @public */
export type KeyReader = z.infer<typeof keyReaderSchema>;

/** An item in the review queue, with everything that its reviewer needs. @public */
export const reviewItemSchema = z.object({
  id: z.string(),
  type: reviewTypeSchema,
  title: z.string(),
  reasons: z
    .array(reviewReasonSchema)
    .describe('Why the item is in the queue. Empty if it needs no attention'),
  dueAt: z.string().optional(),
  owners: z.array(z.string()),
  apis: z.array(
    z.object({
      id: z.string(),
      kind: z.string(),
      label: apiLabelSchema,
      estates: z.record(z.string(), verdictSchema),
      oldData: z
        .record(z.string(), z.string())
        .optional()
        .describe('When each estate was read, for those read over a day ago'),
    }),
  ),
  record: locationSchema.extend({ id: z.string(), key: z.string() }).optional(),
  content: z
    .record(z.string(), z.string())
    .describe(
      "The item's fields in Git. A review applies to exactly this content",
    ),
  contentHash: z.string(),
  changes: z
    .array(
      z.object({ field: z.string(), before: z.string(), after: z.string() }),
    )
    .describe('How `content` differs from what was last reviewed'),
  reviews: z
    .array(reviewSchema)
    .describe(
      'Oldest first. A list has the newest 5, and an item that is asked for by its `id` the newest 1,000',
    ),
  reviewsOmitted: z
    .number()
    .optional()
    .describe('How many earlier reviews were left out by that limit'),
  proof: z
    .string()
    .optional()
    .describe('For a criterion: Markdown to paste into its task'),
  nearest: z
    .object({ estates: z.array(z.string()), reason: z.string() })
    .optional()
    .describe(
      'For a parked task: the estates where it could be resumed soonest',
    ),
  exposure: z
    .array(findingSchema.extend({ estate: z.string() }))
    .optional()
    .describe('For a narrowing: who can read the credential that it exposes'),
  readersHash: z
    .string()
    .optional()
    .describe('A hash of the subjects that can read the credential'),
  newReaders: z
    .array(keyReaderSchema)
    .optional()
    .describe(
      'Subjects that gained access to the credential since the last review, limited to those that the caller may see',
    ),
  newReadersOmitted: z
    .number()
    .optional()
    .describe('How many new readers were left out by the limit'),
  newReadersWithheld: z.boolean().optional(),
  lastGood: z
    .boolean()
    .optional()
    .describe(
      'The register has errors, so `content` is from its last valid version. The item cannot be endorsed',
    ),
  mayReview: z.boolean().optional(),
});
/** @public */
export type ReviewItem = z.infer<typeof reviewItemSchema>;
