import { z } from 'zod';
import { apiLabelSchema } from './label';
import { stepSchema } from './step';
import { verdictSchema } from './verdict';

/** Most severe first. */
export const changeEffectSchema = z.enum(['breaks', 'improves', 'notice']);

const changeCodeSchema = z.enum([
  'definition-unreadable',
  'api-removed',
  'version-removed',
  'becomes-blocked',
  'request-invalid',
  'unblocks',
  'not-checked',
  'block-added',
  'block-lifted',
  'becomes-degraded',
  'api-added',
  'version-added',
  'narrowing-added',
  'defect-added',
  'pin-changed',
  'default-changed',
  'field-pruned',
  'schema-tighter',
]);

/** One thing that a change to the platform's repository would do. It holds no value from a `spec`. */
export const changeSchema = z.object({
  code: changeCodeSchema,
  effect: changeEffectSchema,
  api: z
    .string()
    .nullable()
    .describe("The API's id; null if it is about no one API"),
  kind: z.string().optional(),
  label: apiLabelSchema,
  estate: z
    .string()
    .nullable()
    .describe('Null if it is true of the repository, whatever the estate'),
  message: z.string(),
  next: z.string().optional(),
  step: stepSchema.optional(),
  version: z.string().optional(),
  field: z.string().optional().describe('A path, such as `spec.size`'),
  rule: z.string().optional().describe('What the field must satisfy'),
  verdict: z.object({ from: verdictSchema, to: verdictSchema }).optional(),
  count: z.number().optional().describe('How many requests this is true of'),
  requests: z
    .array(
      z.object({
        name: z.string(),
        namespace: z.string().optional(),
        file: z.string().optional(),
        line: z.number().optional(),
      }),
    )
    .optional()
    .describe('Those requests, or the first of them'),
});
export type Change = z.infer<typeof changeSchema>;
