import { z } from 'zod';
import { instanceStateSchema } from './instance';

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
    .describe('100 unless given'),
  cursor: z.string().optional().describe('The `nextCursor` of the page before'),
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
export const apisQuerySchema = pageQuerySchema.extend(apiQuerySchema.shape);
/** @public */
export type ApisQuery = z.infer<typeof apisQuerySchema>;

/** @public */
export const formQuerySchema = z.object({ estate: z.string() });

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
export const instancesQuerySchema = pageQuerySchema.extend({
  api: name.optional(),
  estate: name.optional(),
  namespace: name.optional(),
  state: instanceStateSchema.optional(),
});
/** @public */
export type InstancesQuery = z.infer<typeof instancesQuerySchema>;

/** @public */
export interface Page<T> {
  items: T[];
  nextCursor?: string;
  /** How many items match, over all pages. */
  total: number;
  /** Set when the caller's permissions cover only some of what could match. */
  restricted?: boolean;
}
