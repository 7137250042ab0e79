import { z } from 'zod';

/** A file's location in Git. @public */
export const locationSchema = z.object({
  repository: z.string(),
  path: z.string(),
  url: z.string().optional().describe("The file's page on its Git host"),
});
/** @public */
export type Location = z.infer<typeof locationSchema>;

/** @public */
export const criterionSchema = z.object({
  number: z.number(),
  text: z.string(),
  textHash: z
    .string()
    .optional()
    .describe(
      "A hash of the criterion's text. Set if part of `text` is redacted",
    ),
  done: z.boolean(),
});
/** @public */
export type Criterion = z.infer<typeof criterionSchema>;

/** @public */
export const decisionStatusSchema = z.enum([
  'proposed',
  'accepted',
  'rejected',
  'deprecated',
  'superseded',
  'other',
  'unstated',
]);
/** @public */
export type DecisionStatus = z.infer<typeof decisionStatusSchema>;

/** A task, issue or decision that the platform team wrote. @public */
export const recordSchema = locationSchema.extend({
  key: z.string().describe('A unique key. `id` may not be unique'),
  id: z.string(),
  line: z
    .number()
    .optional()
    .describe('Where it starts, if its file is a log of several decisions'),
  type: z.enum(['task', 'decision', 'issue']),
  title: z.string(),
  status: z
    .string()
    .describe("A task's own status, or a decision's normalised one"),
  statusText: z
    .string()
    .optional()
    .describe("A decision's status, in its author's words"),
  stage: z
    .enum(['open', 'closed', 'draft', 'archived'])
    .describe('Only an open record has open criteria'),
  date: z.string().optional(),
  labels: z.array(z.string()),
  criteria: z.array(criterionSchema),
  resumeSteps: z.array(z.string()),
  apis: z.array(z.string()).describe('The APIs that the record is about'),
  relatedApis: z
    .array(z.string())
    .describe('The APIs that the record only mentions'),
  body: z
    .string()
    .optional()
    .describe('Markdown. Only returned when one record is requested by `key`'),
});
/** @public */
export type PlatformRecord = z.infer<typeof recordSchema>;
