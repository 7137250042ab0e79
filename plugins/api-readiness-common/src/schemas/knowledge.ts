import { z } from 'zod';
import { criterionSchema, decisionStatusSchema } from './record';
import { reviewStatusSchema } from './review';
import { effectSchema } from './verdict';

const inRecord = { record: z.string(), recordKey: z.string() };

const entry = {
  id: z.string(),
  source: z.enum(['register', 'text']),
  title: z.string(),
  record: z.string().optional(),
  recordKey: z.string().optional(),
  date: z.string().optional(),
  quote: z
    .string()
    .optional()
    .describe('The quoted passage, if `source` is `text`'),
  reviewEveryDays: z.number().optional(),
  review: reviewStatusSchema
    .optional()
    .describe(
      "Absent in the command's output, because reviews are stored in the portal",
    ),
};

/** A known bug in a vendor's product that affects an API. @public */
export const defectSchema = z.object({
  ...entry,
  vendor: z.string().optional(),
  effect: effectSchema.optional(),
  evidence: z.enum(['observed', 'inferred']).optional(),
  explanation: z.string().optional(),
  upstream: z
    .object({
      status: z.enum(['filed', 'not-filed', 'wont-file']),
      url: z.string().optional(),
    })
    .optional(),
  signature: z.string().optional(),
  when: z.string().optional(),
  estates: z
    .array(z.string())
    .optional()
    .describe('Absent if the defect applies to every estate'),
  until: z
    .string()
    .optional()
    .describe('The last day on which the defect applies, in UTC'),
  fixedIn: z
    .object({
      package: z.string(),
      versions: z.array(z.string()).optional(),
      affected: z.array(z.string()).optional(),
      since: z.string().optional(),
    })
    .optional(),
  fixedOn: z
    .array(z.string())
    .optional()
    .describe('The estates that run a version with the fix'),
  fixPinnedOn: z
    .array(z.string())
    .optional()
    .describe('The estates for which Git pins a version with the fix'),
});
/** @public */
export type Defect = z.infer<typeof defectSchema>;

/** An exception to a platform rule, granted for one API. @public */
export const narrowingSchema = z.object({
  ...entry,
  rule: z.string().optional(),
  summary: z.string().optional(),
  status: z.enum(['temporary', 'permanent']).optional(),
  because: z.string().optional(),
  rejected: z.array(z.string()).optional(),
  exposes: z.object({ group: z.string(), resource: z.string() }).optional(),
  revisit: z.string().optional(),
});
/** @public */
export type Narrowing = z.infer<typeof narrowingSchema>;

/** An instruction in an open record not to use an API, or a field of it. @public */
export const cautionSchema = z.object({
  ...inRecord,
  text: z.string().describe('The sentence from the record'),
  field: z
    .string()
    .optional()
    .describe('Set if the caution is about one field, such as `spec.sso.mode`'),
  value: z
    .string()
    .optional()
    .describe('Set if the caution is about one value of that field'),
});
/** @public */
export type Caution = z.infer<typeof cautionSchema>;

/** @public */
export const openCriterionSchema = z.object({
  ...inRecord,
  number: z.number(),
  text: z.string(),
  textHash: criterionSchema.shape.textHash,
  provable: z
    .boolean()
    .describe('The register says that a healthy instance proves the criterion'),
  provenOn: z.array(z.string()),
  vendorAgreedOn: z
    .array(z.string())
    .optional()
    .describe(
      'The estates in `provenOn` where the vendor also reports healthy',
    ),
});
/** @public */
export type OpenCriterion = z.infer<typeof openCriterionSchema>;

/** A decision record, or a decision written inside a task. @public */
export const decisionSchema = z.object({
  ...inRecord,
  date: z.string().optional(),
  summary: z.string(),
  criterion: z.number().optional(),
  amendment: z.boolean().optional(),
  status: decisionStatusSchema.optional(),
});
/** @public */
export type Decision = z.infer<typeof decisionSchema>;
