import { z } from 'zod';

/** How an API is presented to a developer. */
export const apiProfileSchema = z.object({
  title: z
    .string()
    .optional()
    .describe("The register's title, or the kind in words"),
  description: z
    .string()
    .optional()
    .describe("What a requester gets. It is the register's `summary`, if set"),
  tags: z.array(z.string()).optional(),
  links: z
    .array(z.object({ url: z.string(), title: z.string().optional() }))
    .optional(),
  system: z.string().optional(),
  lifecycle: z.string().optional(),
  internal: z
    .boolean()
    .optional()
    .describe('True if the API is not offered to developers'),
});
/** @public */
export type ApiProfile = z.infer<typeof apiProfileSchema>;
