import { z } from 'zod';

/** Mutually exclusive sets of an object's fields. @public */
export const formChoiceSchema = z.object({
  branches: z
    .array(z.array(z.string()))
    .describe('The fields of each alternative'),
  required: z.boolean(),
});
/** @public */
export type FormChoice = z.infer<typeof formChoiceSchema>;

/** One input of a request form, or a group of them. @public */
export const formFieldSchema = z.object({
  name: z.string(),
  type: z.enum([
    'string',
    'integer',
    'number',
    'int-or-string',
    'enum',
    'object',
    'list',
    'map',
    'yaml',
  ]),
  required: z.boolean(),
  immutable: z
    .boolean()
    .optional()
    .describe('Once the field is set, an edit cannot change it'),
  description: z.string().optional(),
  default: z.unknown().optional(),
  options: z.array(z.union([z.string(), z.number(), z.boolean()])).optional(),
  hints: z
    .array(z.string())
    .describe("The field's pattern and bounds, as text"),
  onlyWhen: z
    .object({
      field: z.string(),
      equals: z.string(),
      required: z
        .boolean()
        .optional()
        .describe('The field is required when the sibling has that value'),
    })
    .optional()
    .describe('The field applies only when a sibling field has this value'),
  choices: z.array(formChoiceSchema).optional(),
  get fields() {
    return z
      .array(formFieldSchema)
      .optional()
      .describe("An object's fields, the required ones first");
  },
  get item() {
    return formFieldSchema
      .optional()
      .describe("A list's item, or a map's value");
  },
});
/** @public */
export type FormField = z.infer<typeof formFieldSchema>;

/** The form for one API, made from one estate's schema. @public */
export const requestFormSchema = z.object({
  apiVersion: z.string(),
  kind: z.string(),
  root: formFieldSchema,
  omitted: z
    .array(z.object({ path: z.string(), reason: z.string() }))
    .describe(
      'Fields that the form leaves out, because no value for them can be valid',
    ),
});
/** @public */
export type RequestForm = z.infer<typeof requestFormSchema>;
