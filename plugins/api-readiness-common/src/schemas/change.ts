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
  'update-refused',
  'composition-removed',
  'kind-refused',
  'becomes-blocked',
  'request-invalid',
  'unblocks',
  'resources-destroyed',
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
  'schema-looser',
  'composition-changed',
  'definition-changed',
]);

/** One effect of a change to the platform's repository. It never includes a value from a `spec`. */
export const changeSchema = z.object({
  code: changeCodeSchema,
  effect: changeEffectSchema,
  api: z
    .string()
    .nullable()
    .describe("The API's id. Null if the change is not about a single API"),
  kind: z.string().optional(),
  label: apiLabelSchema,
  estate: z
    .string()
    .nullable()
    .describe('Null if the change is not specific to an estate'),
  message: z.string(),
  next: z.string().optional(),
  step: stepSchema.optional(),
  version: z.string().optional(),
  field: z.string().optional().describe('A path, such as `spec.size`'),
  rule: z.string().optional().describe('What the field must satisfy'),
  verdict: z.object({ from: verdictSchema, to: verdictSchema }).optional(),
  count: z.number().optional().describe('How many requests are affected'),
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
    .describe('The affected requests. The list may be truncated'),
});
export type Change = z.infer<typeof changeSchema>;
