import { z } from 'zod';
import { formFieldSchema } from './form';
import { preflightReasonSchema } from './request';

/** A defect, a narrowing or a caution, as a requester reads it. @public */
export const referenceNoteSchema = z.object({
  type: z.enum(['defect', 'narrowing', 'caution']),
  text: z.string(),
  blocks: z
    .boolean()
    .optional()
    .describe('The preflight refuses a request that the defect affects'),
  estates: z
    .array(z.string())
    .optional()
    .describe('Absent if it applies on every estate that serves the API'),
});

/** @public */
export type ReferenceNote = z.infer<typeof referenceNoteSchema>;

const { immutable, description, options, hints } = formFieldSchema.shape;

/** One field of a request. @public */
export const referenceFieldSchema = z.object({
  path: z
    .string()
    .describe('Such as `spec.rules[].name`. `*` stands for any key of a map'),
  type: z.string().describe('Such as `integer` or `list of strings`'),
  required: z.boolean().describe('Required whenever its parent is set'),
  immutable,
  description,
  default: z.unknown().optional(),
  options,
  hints,
  rules: z
    .array(z.string())
    .describe('Its CEL rules, and how it depends on other fields, as text'),
  notes: z.array(referenceNoteSchema).optional(),
  differences: z
    .array(z.object({ estates: z.array(z.string()), text: z.string() }))
    .optional()
    .describe('How the field differs on other estates'),
});

/** @public */
export type ReferenceField = z.infer<typeof referenceFieldSchema>;

/** A request to copy, with what the preflight says of its content. @public */
export const requestExampleSchema = z.object({
  id: z.string(),
  source: z
    .object({ path: z.string(), url: z.string().optional() })
    .optional()
    .describe('Its file in Git. Absent if it was generated from the schema'),
  manifest: z.string().describe('The request as YAML'),
  complete: z
    .boolean()
    .describe('If false, `reasons` names the fields to fill in or correct'),
  reasons: z.array(preflightReasonSchema),
});

/** @public */
export type RequestExample = z.infer<typeof requestExampleSchema>;

/** An API's fields and examples. @public */
export const apiReferenceSchema = z.object({
  apiVersion: z.string(),
  kind: z.string(),
  estate: z
    .string()
    .optional()
    .describe("The estate whose schema this is. Absent if it is Git's"),
  estates: z.array(z.string()).describe('The estates that serve the API'),
  rules: z.array(z.string()).describe('The CEL rules of the whole request'),
  notes: z.array(referenceNoteSchema).describe('Those that name no field'),
  fields: z.array(referenceFieldSchema),
  examples: z.array(requestExampleSchema),
});

/** @public */
export type ApiReference = z.infer<typeof apiReferenceSchema>;

/** @public */
export const referenceQuerySchema = z.object({
  estate: z
    .string()
    .optional()
    .describe('By default, the first estate that accepts requests for the API'),
});
