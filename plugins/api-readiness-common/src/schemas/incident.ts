import { z } from 'zod';
import { actorSchema } from './actor';
import { setupChangeSchema } from './setupChange';
import { stepSchema } from './step';
import { findingDetailSchema } from './verdict';

/** Failing instances on one estate that share a cause, or a controller that is down. @public */
export const incidentSchema = z.object({
  id: z.string(),
  estate: z.string(),
  apis: z
    .array(z.string())
    .describe('The ids of the APIs whose instances fail'),
  instances: z
    .number()
    .describe('How many instances fail. It is 0 for a controller that is down'),
  since: z
    .string()
    .optional()
    .describe('When the first instance began to fail'),
  suspects: z
    .array(
      setupChangeSchema.extend({
        api: z.string().describe("One of the incident's APIs that it changed"),
      }),
    )
    .optional()
    .describe(
      'Up to five changes that reached its APIs on this estate in the hour before it began, the nearest first. None need be its cause',
    ),
  causeId: z.string(),
  cause: z.string().describe('What went wrong, in one sentence'),
  actor: actorSchema.optional(),
  next: z.string().describe('The next step: who acts, and what they do'),
  step: stepSchema.optional(),
  details: z.array(findingDetailSchema.extend({ api: z.string() })).optional(),
  detailsOmitted: z
    .number()
    .optional()
    .describe('How many groups of details were left out by the limit'),
  detailsWithheld: z
    .boolean()
    .optional()
    .describe(
      'Some or all details are hidden, because the caller lacks permission',
    ),
});
/** @public */
export type Incident = z.infer<typeof incidentSchema>;
