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
  quote: z.string().optional().describe('The passage, when the source is text'),
  reviewEveryDays: z.number().optional(),
  review: reviewStatusSchema
    .optional()
    .describe('Only the portal knows of reviews'),
};

/** A fault of a vendor that an API has to live with. @public */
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
  estates: z.array(z.string()).optional().describe('Absent for every estate'),
  until: z
    .string()
    .optional()
    .describe('The last day on which it holds, in UTC'),
  fixedIn: z
    .object({
      package: z.string(),
      versions: z.array(z.string()).optional(),
      affected: z.array(z.string()).optional(),
      since: z.string().optional(),
    })
    .optional(),
});
/** @public */
export type Defect = z.infer<typeof defectSchema>;

/** A rule of the platform that one API is allowed to bend. @public */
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
  text: z.string().describe("The record's own sentence"),
  field: z
    .string()
    .optional()
    .describe('Such as `spec.sso.mode`, if it is about one field only'),
  value: z
    .string()
    .optional()
    .describe('If it is about one value of that field only'),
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
    .describe('The register says that a healthy instance meets it'),
  provenOn: z.array(z.string()),
  vendorAgreedOn: z
    .array(z.string())
    .optional()
    .describe("Those of them where the vendor's own health was seen too"),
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
