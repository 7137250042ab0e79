import { z } from 'zod';
import { actorSchema } from './actor';
import { deliverySchema } from './delivery';
import { instanceNodeSchema, instanceOutputsSchema } from './instance';
import { apiLabelSchema } from './label';
import { stepSchema } from './step';

/** How far a request has got. @public */
export const requestProgressSchema = z.object({
  stage: z
    .enum([
      'open',
      'closed',
      'awaited',
      'merged',
      'stuck',
      'arrived',
      'progressing',
      'ready',
      'failing',
      'deleting',
      'gone',
      'superseded',
      'unknown',
      'unconfirmed',
      'not-opened',
      'conflict',
    ])
    .describe(
      '`unconfirmed`, `not-opened`, `open`, `conflict`, `closed` and `merged` describe the pull request. `awaited`: there is no pull request, and the change has not reached the estate. `stuck`: the pull request merged, but the change is not being applied',
    ),
  message: z.string(),
  next: z.string().optional(),
  step: stepSchema.optional(),
  actor: actorSchema.optional(),
  delivery: deliverySchema.optional(),
  provisioningSince: z
    .string()
    .optional()
    .describe(
      'When the instance was created, while it is on its way to being ready for the first time',
    ),
  details: z
    .object({
      cause: instanceNodeSchema.optional().describe('The root cause'),
      outputs: instanceOutputsSchema
        .optional()
        .describe('For a ready instance'),
      summary: z
        .string()
        .optional()
        .describe("What the root cause's error means"),
      error: z
        .string()
        .optional()
        .describe('The error from the Git host or the GitOps tool'),
    })
    .optional(),
  detailsWithheld: z.boolean().optional(),
});
/** @public */
export type RequestProgress = z.infer<typeof requestProgressSchema>;

/** A create, edit or delete that somebody asked for. @public */
export const trackedRequestSchema = z.object({
  id: z.string(),
  requester: z.string(),
  operation: z.enum(['create', 'edit', 'delete']),
  api: z.string(),
  estate: z.string(),
  kind: z.string(),
  label: apiLabelSchema,
  namespace: z.string().optional(),
  name: z.string(),
  file: z.string(),
  requestedAt: z.string(),
  pullRequest: z
    .object({
      url: z.string(),
      number: z.number(),
      state: z.enum(['open', 'merged', 'closed']),
      mergedAt: z.string().optional(),
    })
    .optional(),
  arrivedAt: z
    .string()
    .optional()
    .describe('When the change was first seen on the estate'),
  ...requestProgressSchema.shape,
});
/** @public */
export type TrackedRequest = z.infer<typeof trackedRequestSchema>;
