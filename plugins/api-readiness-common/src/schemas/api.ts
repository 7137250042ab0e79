import { z } from 'zod';
import {
  cautionSchema,
  decisionSchema,
  defectSchema,
  narrowingSchema,
  openCriterionSchema,
} from './knowledge';
import { apiLabelSchema } from './label';
import { apiProfileSchema } from './profile';
import { locationSchema, recordSchema } from './record';
import { readinessSchema } from './verdict';

/**
 * The frameworks that define APIs, each with its catalog tag. Those that generate CRDs must come
 * before `crd`.
 *
 * @public
 */
export const API_TYPE_TAGS = {
  xrd: 'crossplane',
  kro: 'kro',
  crd: 'crd',
} as const;
/** @public */
export type ApiType = keyof typeof API_TYPE_TAGS;
/** @public */
export const apiTypeSchema = z.enum(Object.keys(API_TYPE_TAGS) as ApiType[]);

/** The file that names an API's owner. */
const ownerSourceSchema = locationSchema.extend({
  from: z.enum(['register', 'codeowners', 'catalog-info']),
  line: z.number(),
  written: z
    .string()
    .optional()
    .describe('The owner as written in that file, such as `@acme/platform`'),
});
/** @public */
export type OwnerSource = z.infer<typeof ownerSourceSchema>;

/** A definition in Git that is not offered as an API. @public */
export const setAsideApiSchema = z.object({
  id: z.string(),
  kind: z.string(),
  group: z.string(),
  type: apiTypeSchema,
  reason: z.string(),
  location: locationSchema.optional(),
});
/** @public */
export type SetAsideApi = z.infer<typeof setAsideApiSchema>;

/** A self-service API, with its readiness on every estate. @public */
export const apiSchema = z.object({
  id: z.string().describe('`<plural>.<group>` of the kind that users request'),
  kind: z.string(),
  label: apiLabelSchema,
  group: z.string(),
  version: z.string().optional(),
  type: apiTypeSchema,
  ...apiProfileSchema.shape,
  owner: z.string().optional(),
  ownerSource: ownerSourceSchema.optional(),
  unusable: z
    .string()
    .optional()
    .describe("The owner's reason for blocking the API on every estate"),
  location: locationSchema
    .optional()
    .describe('Where the API is defined. Absent if no repository defines it'),
  summary: z
    .string()
    .describe('One sentence that says where the API can be used'),
  warnings: z
    .array(z.string())
    .describe('Reasons why the data from Git may be out of date'),
  estates: z.record(z.string(), readinessSchema),
  packages: z.array(
    z.object({
      name: z.string(),
      pinned: z.array(z.string()),
      embeddedIn: z
        .string()
        .optional()
        .describe(
          'The project that builds this function, which then needs no pin',
        ),
    }),
  ),
  criteria: z
    .object({ done: z.number(), total: z.number() })
    .describe("Progress on the acceptance criteria of the API's open records"),
  openCriteria: z.array(openCriterionSchema),
  decisions: z.array(decisionSchema),
  defects: z.array(defectSchema),
  narrowings: z.array(narrowingSchema),
  cautions: z.array(cautionSchema).optional(),
  records: z.array(
    recordSchema
      .pick({
        key: true,
        id: true,
        type: true,
        title: true,
        status: true,
        stage: true,
      })
      .extend({
        relation: z.enum(['about', 'related']),
        reason: z
          .string()
          .optional()
          .describe('Why the record is linked to the API'),
        guessed: z
          .boolean()
          .optional()
          .describe(
            "The link is inferred from the record's text, and no owner has confirmed it",
          ),
      }),
  ),
  match: z
    .object({
      type: z.enum([
        'description',
        'owner',
        'defect',
        'narrowing',
        'record',
        'tag',
        'field',
        'composition',
        'package',
        'framework',
        'finding',
      ]),
      id: z.string().optional(),
      text: z.string().describe('The title or the passage that matches'),
    })
    .optional()
    .describe(
      'Where the search `q` matched. Absent if it matched the kind or the id',
    ),
  schema: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('The OpenAPI v3 schema of a request. Only with `include=schema`'),
});
/** @public */
export type Api = z.infer<typeof apiSchema>;
