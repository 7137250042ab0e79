import { z } from 'zod';
import { actorSchema } from './actor';
import { stepSchema } from './step';
import { findingDetailSchema } from './verdict';

/** Failing instances on one estate that share a recognised cause. @public */
export const incidentSchema = z.object({
  id: z.string(),
  estate: z.string(),
  apis: z
    .array(z.string())
    .describe('The ids of the APIs whose instances fail'),
  instances: z.number(),
  since: z.string().optional().describe('When the first of them began to fail'),
  causeId: z.string(),
  cause: z.string().describe('What went wrong, in one sentence'),
  actor: actorSchema.optional(),
  next: z.string().describe('Who does what'),
  step: stepSchema.optional(),
  details: z.array(findingDetailSchema.extend({ api: z.string() })).optional(),
  detailsOmitted: z
    .number()
    .optional()
    .describe('Groups of details past the cap'),
  detailsWithheld: z
    .boolean()
    .optional()
    .describe('The caller may not read some or all details'),
});
/** @public */
export type Incident = z.infer<typeof incidentSchema>;
