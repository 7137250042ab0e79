import { z } from 'zod';
import { actorSchema } from './actor';
import { deliverySchema } from './delivery';
import { instanceNodeSchema } from './instance';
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
      '`unconfirmed`, `not-opened`, `open`, `conflict`, `closed` and `merged` are of its pull request. `awaited`: it has none, and has not arrived. `stuck`: it merged, and something keeps it from the estate',
    ),
  message: z.string(),
  next: z.string().optional(),
  step: stepSchema.optional(),
  actor: actorSchema.optional(),
  delivery: deliverySchema.optional(),
  details: z
    .object({
      cause: instanceNodeSchema.optional().describe('The root cause'),
      summary: z.string().optional().describe('What its error means'),
      error: z.string().optional().describe('Of the Git host or GitOps tool'),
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
    .describe('When it was first seen to have reached the estate'),
  ...requestProgressSchema.shape,
});
/** @public */
export type TrackedRequest = z.infer<typeof trackedRequestSchema>;
