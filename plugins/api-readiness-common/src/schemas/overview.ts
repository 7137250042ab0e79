import { z } from 'zod';
import { apiSchema } from './api';
import { estateSchema } from './estate';
import { incidentSchema } from './incident';
import { platformStatusSchema } from './platform';
import { apisQuerySchema } from './queries';
import { readinessSchema, verdictSchema } from './verdict';

const filter = z
  .string()
  .optional()
  .describe('A filter. An unknown value is ignored');

/** @public */
export const overviewQuerySchema = z.object({
  q: apisQuerySchema.shape.q,
  verdict: filter,
  estate: filter,
  owner: filter,
  internal: apisQuerySchema.shape.internal,
  pages: z.coerce
    .number<number>()
    .int()
    .min(1)
    .optional()
    .describe(
      'How many pages of rows to return, each of about 300 cells. The default is 1',
    ),
});
/** @public */
export type OverviewQuery = z.infer<typeof overviewQuerySchema>;

const overviewRowSchema = apiSchema
  .pick({
    id: true,
    kind: true,
    label: true,
    title: true,
    description: true,
    tags: true,
    links: true,
    lifecycle: true,
    internal: true,
    match: true,
  })
  .extend({
    counts: z.object({
      cautions: z.number(),
      openCriteria: z.number(),
      narrowings: z.number(),
      defects: z.number(),
      records: z.number(),
    }),
    estates: z.record(
      z.string(),
      readinessSchema.pick({ verdict: true, reason: true }).extend({
        was: verdictSchema
          .optional()
          .describe('The verdict before it became unknown'),
      }),
    ),
  });
export type OverviewRow = z.infer<typeof overviewRowSchema>;

/** What the overview page shows. @public */
export const overviewSchema = z.object({
  rows: z.array(overviewRowSchema),
  columns: z.array(z.string()).describe('The estates that the rows cover'),
  matching: z.number().describe('How many APIs match, over all pages'),
  total: z.number().describe('How many APIs there are'),
  owners: z
    .array(z.string())
    .describe('The owners of all APIs, ignoring the filters'),
  estates: z.array(estateSchema.omit({ apis: true })),
  platform: platformStatusSchema,
  incidents: z.array(
    incidentSchema.extend({
      verdicts: z
        .record(z.string(), verdictSchema)
        .optional()
        .describe(
          "The verdicts of the incident's APIs on its estate, by id. Only those that match the query",
        ),
    }),
  ),
  labels: z
    .record(z.string(), z.string())
    .describe("The names of the incidents' APIs, by id"),
});
/** @public */
export type Overview = z.infer<typeof overviewSchema>;
export type OverviewEstate = Overview['estates'][number];
