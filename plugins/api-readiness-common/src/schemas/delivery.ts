import { z } from 'zod';

/** @public */
export const deliveryStateSchema = z.enum([
  'applied',
  'under-way',
  'suspended',
  'failing',
  'waiting-on-dependency',
  'waiting-for-sync',
  'held',
  'waiting-for-prune',
  'waiting-for-confirmation',
  'waiting-for-version',
  'overdue',
]);
/** @public */
export type DeliveryState = z.infer<typeof deliveryStateSchema>;

const deliveryObjectSchema = z.object({
  kind: z.string(),
  namespace: z.string().optional(),
  name: z.string(),
});

/** The sync status of a Flux or Argo CD object that applies Git to an estate. @public */
export const deliverySchema = deliveryObjectSchema.extend({
  tool: z.string().describe('Such as "Flux" or "Argo CD"'),
  hub: z
    .string()
    .optional()
    .describe('The cluster that holds the object, if that is not the estate'),
  state: deliveryStateSchema.describe(
    '`applied`: up to date with its source. `held`: pinned to a tag, commit or version. `overdue`: under way for over 30 minutes',
  ),
  cause: deliveryObjectSchema
    .optional()
    .describe(
      'The source or dependency that causes this state, if it is not the object itself',
    ),
  message: z
    .string()
    .optional()
    .describe("The tool's message, with secrets redacted"),
  since: z
    .string()
    .optional()
    .describe('When this state began. Absent if the tool does not report it'),
  revision: z
    .string()
    .optional()
    .describe('The last applied revision, or the revision that it is held at'),
});
/** @public */
export type Delivery = z.infer<typeof deliverySchema>;
