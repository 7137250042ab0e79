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
]);
/** @public */
export type DeliveryState = z.infer<typeof deliveryStateSchema>;

const deliveryObjectSchema = z.object({
  kind: z.string(),
  namespace: z.string().optional(),
  name: z.string(),
});

/** How a GitOps tool's object is getting on with bringing Git to an estate. @public */
export const deliverySchema = deliveryObjectSchema.extend({
  tool: z.string().describe('Such as "Flux" or "Argo CD"'),
  state: deliveryStateSchema.describe(
    '`applied`: it reports nothing left to do. `held`: it is fixed at a tag, commit or version',
  ),
  cause: deliveryObjectSchema
    .optional()
    .describe(
      'The source or dependency that the state is of, when it is not of the object itself',
    ),
  message: z
    .string()
    .optional()
    .describe("The tool's own words, but for redacted secrets"),
  since: z.string().optional().describe('Absent if the tool does not say'),
  revision: z
    .string()
    .optional()
    .describe('What it last applied, or what it is held at'),
});
/** @public */
export type Delivery = z.infer<typeof deliverySchema>;
