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
    contentHash: z.string().describe('That of the item, as it was read'),
    readersHash: z
      .string()
      .optional()
      .describe(
        'That of the item, as it was read. With it, readers who came meanwhile are never accepted unseen',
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

/** An owner's word on something in Git, as it then stood. It is never changed or removed. @public */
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

/** How a narrowing or a defect stands with its owner. @public */
export const reviewStatusSchema = z.object({
  subject: z.string(),
  last: reviewSchema.pick({ author: true, at: true, outcome: true }).optional(),
  changed: z.boolean().describe('It has changed since that review'),
  overdue: z.boolean(),
  widened: z
    .boolean()
    .optional()
    .describe('More users can read its credential than at that review'),
});
/** @public */
export type ReviewStatus = z.infer<typeof reviewStatusSchema>;

const keyReaderSchema = z.object({
  estate: z.string(),
  subject: z.string().describe('A user, a group or a ServiceAccount'),
  namespace: z.string().optional().describe('Absent for every namespace'),
});
/** Someone who can read the credential that a narrowing exposes. @public */
export type KeyReader = z.infer<typeof keyReaderSchema>;

/** All that an owner needs to review one thing. @public */
export const reviewItemSchema = z.object({
  id: z.string(),
  type: reviewTypeSchema,
  title: z.string(),
  reasons: z
    .array(reviewReasonSchema)
    .describe('Empty if it needs no attention'),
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
    .describe('What Git says of it, which a review is bound to'),
  contentHash: z.string(),
  changes: z
    .array(
      z.object({ field: z.string(), before: z.string(), after: z.string() }),
    )
    .describe('How `content` differs from what was last reviewed'),
  reviews: z.array(reviewSchema).describe('Oldest first'),
  proof: z
    .string()
    .optional()
    .describe('For a criterion: Markdown to paste into its task'),
  nearest: z
    .object({ estates: z.array(z.string()), reason: z.string() })
    .optional()
    .describe('For a parked task: where it could be resumed soonest'),
  exposure: z
    .array(findingSchema.extend({ estate: z.string() }))
    .optional()
    .describe('For a narrowing: who can read what it exposes'),
  readersHash: z.string().optional().describe('Stands for those readers'),
  newReaders: z
    .array(keyReaderSchema)
    .optional()
    .describe(
      'Readers since the last review, as far as the caller may see them',
    ),
  newReadersOmitted: z.number().optional().describe('Those past the cap'),
  newReadersWithheld: z.boolean().optional(),
  lastGood: z
    .boolean()
    .optional()
    .describe(
      'The register has mistakes, and `content` is from its last good copy. It cannot be endorsed',
    ),
  mayReview: z.boolean().optional(),
});
/** @public */
export type ReviewItem = z.infer<typeof reviewItemSchema>;
