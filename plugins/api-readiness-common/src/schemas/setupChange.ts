import { z } from 'zod';

/** A change to something that an API is made of, on one estate. @public */
export const setupChangeSchema = z.object({
  id: z.string(),
  type: z
    .enum(['pin', 'package', 'composition', 'graph', 'schema'])
    .describe(
      "A `pin` changed in Git, and the others on the estate. A `graph` is a ResourceGraphDefinition's resources",
    ),
  name: z
    .string()
    .describe(
      "The name of the package, Composition or graph. For a schema, the API's kind",
    ),
  from: z
    .string()
    .describe("An image, a Composition's revision number, or else a hash"),
  to: z.string(),
  at: z
    .string()
    .describe('When it happened or, if `after` is set, when it was first seen'),
  after: z
    .string()
    .optional()
    .describe(
      'Set if nothing dates the change. It happened between this reading and `at`',
    ),
  url: z.string().optional().describe("A pin's commit"),
});
/** @public */
export type SetupChange = z.infer<typeof setupChangeSchema>;
