import { z } from 'zod';
import { apiSchema } from './api';
import { estateSchema } from './estate';
import { apiProfileSchema } from './profile';
import { apisQuerySchema } from './queries';

/** What there is to index, without any verdict. @public */
export const inventorySchema = z.object({
  digest: z
    .string()
    .describe(
      'Differs whenever this response or `/inventory/apis` does, and is the same on every replica',
    ),
  isComplete: z
    .boolean()
    .describe(
      'False while an API may be missing: a source has never been read, or a register is broken',
    ),
  estates: z.array(estateSchema.pick({ name: true, requestsGoTo: true })),
});
/** @public */
export type Inventory = z.infer<typeof inventorySchema>;

/** An API, without what the estates say about it. @public */
export const inventoryApiSchema = apiSchema
  .pick({
    id: true,
    kind: true,
    label: true,
    group: true,
    version: true,
    type: true,
    owner: true,
    location: true,
    packages: true,
    decisions: true,
    schema: true,
  })
  .extend(apiProfileSchema.shape);
/** @public */
export type InventoryApi = z.infer<typeof inventoryApiSchema>;

/** @public */
export const inventoryQuerySchema = apisQuerySchema.omit({ q: true });
/** @public */
export type InventoryQuery = z.infer<typeof inventoryQuerySchema>;
