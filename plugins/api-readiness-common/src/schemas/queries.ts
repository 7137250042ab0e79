import { z } from 'zod';
import { instanceStateSchema } from './instance';
import { reviewTypeSchema } from './review';

export const MAX_SEARCH_LENGTH = 1000;

// PostgreSQL answers a NUL with an error, which would be a 500.
const name = z
  .string()
  .refine(text => !text.includes('\0'), 'must not contain NUL');

/** @public */
export const pageQuerySchema = z.object({
  limit: z.coerce
    .number<number>()
    .int()
    .min(1)
    .max(500)
    .optional()
    .describe('The page size. The default is 100'),
  cursor: z
    .string()
    .optional()
    .describe('The `nextCursor` of the previous page'),
});
/** @public */
export type PageQuery = z.infer<typeof pageQuerySchema>;

/** @public */
export const apiQuerySchema = z.object({
  include: z
    .literal('schema')
    .optional()
    .describe("Adds the schema of the API's requests"),
});

/** @public */
export const apisQuerySchema = pageQuerySchema.extend({
  ...apiQuerySchema.shape,
  internal: z
    .literal('hide')
    .optional()
    .describe('Leaves out the APIs that are not offered to developers'),
  q: z
    .string()
    .max(MAX_SEARCH_LENGTH)
    .optional()
    .describe(
      "A need, in words. It is matched against an API's names, description, tags, fields, composed kinds, packages, owner, records and findings. The best match comes first",
    ),
});
/** @public */
export type ApisQuery = z.infer<typeof apisQuerySchema>;

/** @public */
export const formQuerySchema = z.object({
  estate: z.string(),
  version: name
    .optional()
    .describe(
      'A served version, such as `v1alpha1`. The default is the one that a new request should use',
    ),
});

/** @public */
export const recordsQuerySchema = pageQuerySchema.extend({
  api: z
    .string()
    .optional()
    .describe('Records that are about this API, or mention it'),
  key: z.string().optional().describe('One record, with its body'),
});
/** @public */
export type RecordsQuery = z.infer<typeof recordsQuerySchema>;

/** @public */
export const scopeQuerySchema = pageQuerySchema.extend({
  api: name.optional(),
  estate: name.optional(),
  namespace: name.optional(),
});
/** @public */
export type ScopeQuery = z.infer<typeof scopeQuerySchema>;

/** @public */
export const instancesQuerySchema = scopeQuerySchema.extend({
  name: name.optional(),
  state: instanceStateSchema.optional(),
  incident: name
    .optional()
    .describe('Only the instances that fail in the incident with this id'),
});
/** @public */
export type InstancesQuery = z.infer<typeof instancesQuerySchema>;

/** @public */
export const evidenceQuerySchema = scopeQuerySchema.extend({
  state: z
    .enum(['ongoing', 'ended', 'pinned', 'failing'])
    .optional()
    .describe('`failing` is an alias of `ongoing`'),
  q: name
    .max(MAX_SEARCH_LENGTH)
    .optional()
    .describe(
      "Words that must all be in the error or the instance's name. Case-insensitive",
    ),
});
/** @public */
export type EvidenceQuery = z.infer<typeof evidenceQuerySchema>;

/** @public */
export const historyQuerySchema = pageQuerySchema.extend({
  api: name.optional(),
  estate: name.optional(),
  days: z.coerce
    .number<number>()
    .positive()
    .max(36_500)
    .optional()
    .describe('How far back to look'),
});
/** @public */
export type HistoryQuery = z.infer<typeof historyQuerySchema>;

/** @public */
export const timelineQuerySchema = historyQuerySchema.extend({
  change: name
    .optional()
    .describe('The id of a change to include, however old it is'),
});
/** @public */
export type TimelineQuery = z.infer<typeof timelineQuerySchema>;

/** @public */
export const reviewsQuerySchema = pageQuerySchema.extend({
  scope: z
    .enum(['mine', 'all'])
    .optional()
    .describe(
      '`mine`, the default: items that the caller owns, and items with no owner. A service always gets all',
    ),
  include: z
    .literal('settled')
    .optional()
    .describe('Also returns items that need no attention'),
  type: reviewTypeSchema.optional(),
  id: z
    .string()
    .optional()
    .describe(
      'Returns this one item, whatever its owner or status, with its earlier reviews',
    ),
});
/** @public */
export type ReviewsQuery = z.infer<typeof reviewsQuerySchema>;

/** @public */
export interface Page<T> {
  items: T[];
  nextCursor?: string;
  /** How many items match, over all pages. */
  total: number;
  /** For failures and past verdicts: counting stopped at a limit, so more may match. */
  isTotalPartial?: boolean;
  /** Set when the caller's permissions cover only some of what could match. */
  restricted?: boolean;
  /** For failures: when the storage limit last deleted a failure that this caller could have read. */
  droppedAt?: string;
}
