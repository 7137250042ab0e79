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
  label: z.string().optional().describe("The owner's name for the field"),
  placement: z
    .enum(['first', 'advanced', 'hidden'])
    .optional()
    .describe('Where the field goes, if not among the ordinary ones'),
  isOpen: z
    .boolean()
    .optional()
    .describe("An object that holds the API's settings, so it is never folded"),
  refersTo: z
    .object({ api: z.string(), label: z.string(), namespaced: z.boolean() })
    .optional()
    .describe('The API whose instance this field names'),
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
      .describe("An object's fields, in the form's order");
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
  estate: z.string().optional(),
  root: formFieldSchema,
  compositions: z
    .object({
      path: z
        .array(z.string())
        .describe('The object that holds `compositionRef`'),
      default: z.string().optional(),
      options: z.array(
        z.object({
          name: z.string(),
          description: z.string().optional(),
          labels: z
            .record(z.string(), z.string())
            .describe('Those that not all of the Compositions share'),
        }),
      ),
    })
    .optional()
    .describe('Set if a request can choose among several Compositions'),
  presets: z
    .array(
      z.object({
        name: z.string(),
        description: z.string().optional(),
        values: z.record(z.string(), z.unknown()).describe('By path'),
      }),
    )
    .optional(),
  omitted: z
    .array(z.object({ path: z.string(), reason: z.string() }))
    .describe(
      'Fields that the form leaves out, because no value for them can be valid',
    ),
});
/** @public */
export type RequestForm = z.infer<typeof requestFormSchema>;

/** What helps one caller to fill in an API's form on one estate. @public */
export const formAidsSchema = z.object({
  namespaces: z
    .array(z.string())
    .describe("The namespaces of the caller's teams that they may request in"),
  usualTime: z
    .object({ seconds: z.number(), samples: z.int() })
    .optional()
    .describe(
      'The median time from creation to healthy, once three instances have been timed',
    ),
});
/** @public */
export type FormAids = z.infer<typeof formAidsSchema>;
