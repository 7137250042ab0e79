import { z } from 'zod';
import { apiLabelSchema } from './label';
import { timesSchema } from './times';

export const DEFAULT_REPORT_DAYS = 30;

/** @public */
export const reportQuerySchema = z.object({
  days: z.coerce
    .number<number>()
    .int()
    .min(1)
    .max(3660)
    .optional()
    .describe("The period's length, in UTC days. The default is 30"),
  until: z.iso
    .date()
    .optional()
    .describe("The period's last day, such as 2026-09-30. By default, today"),
  api: z
    .string()
    .optional()
    .describe('Only this API, with its `estates`, `series` and `teams`'),
  estate: z.string().optional().describe('Only this estate'),
});
/** @public */
export type ReportQuery = z.infer<typeof reportQuerySchema>;

/** What was seen in one period. A figure that nothing was seen for is absent. @public */
export const figuresSchema = z.object({
  time: z
    .object({
      requestable: z.number(),
      blocked: z.number(),
      unknown: z.number(),
    })
    .describe(
      'Seconds, summed over estates. Time in which the API was not installed is in none',
    ),
  requestable: z
    .number()
    .optional()
    .describe('The percentage of known time in which it was not blocked'),
  requests: z
    .object({
      made: z.int(),
      worked: z.int().describe('Became healthy without failing first'),
      failed: z.int(),
      mistakes: z.int().describe("Failed by their requester's own mistake"),
    })
    .describe('New instances. Each outcome counts on the day that it is seen'),
  worked: z
    .number()
    .optional()
    .describe('The percentage that worked, of those that worked or failed'),
  timeToReady: timesSchema.optional().describe('From creation until healthy'),
  portal: z
    .object({
      review: timesSchema.describe('From the request until its merge'),
      delivery: timesSchema.describe('From the merge until creation'),
      provisioning: timesSchema.describe('From creation until healthy'),
    })
    .optional()
    .describe('For requests that came through a pull request of the portal'),
  instances: z.int().optional().describe("As last seen by the period's end"),
  incidents: z.object({
    count: z.int().describe('How many began'),
    timeToRecover: timesSchema.optional().describe('Of those seen to end'),
    causes: z
      .array(z.object({ id: z.string(), title: z.string(), count: z.int() }))
      .describe('The three commonest'),
  }),
});
/** @public */
export type Figures = z.infer<typeof figuresSchema>;

/** What an owner promises, on each estate. @public */
export const objectivesSchema = z.strictObject({
  requestable: z
    .number()
    .min(0)
    .max(100)
    .optional()
    .describe('The least percentage of time in which the API is not blocked'),
  worked: z
    .number()
    .min(0)
    .max(100)
    .optional()
    .describe('The least percentage of requests that work'),
  readyMinutes: z
    .number()
    .positive()
    .optional()
    .describe('The most minutes that 95% of requests take to become ready'),
});
/** @public */
export type Objectives = z.infer<typeof objectivesSchema>;

/** An objective that one estate missed. @public */
export const missSchema = z.object({
  objective: objectivesSchema.keyof(),
  estate: z.string(),
  target: z.number(),
  actual: z.number().describe("In the objective's unit"),
  message: z.string(),
});
/** @public */
export type Miss = z.infer<typeof missSchema>;

const comparison = {
  current: figuresSchema,
  previous: figuresSchema.describe('For the same number of days before'),
};

/** @public */
export const apiReportSchema = z.object({
  api: z.string(),
  kind: z.string(),
  label: apiLabelSchema,
  owner: z.string().optional(),
  ...comparison,
  isUnused: z
    .boolean()
    .describe('It was watched, has no instance, and nobody requested one'),
  objectives: objectivesSchema.optional(),
  misses: z.array(missSchema),
});
/** @public */
export type ApiReport = z.infer<typeof apiReportSchema>;

/** @public */
export const reportSchema = z.object({
  from: z.string().describe("The period's first day"),
  until: z.string().describe("The period's last day"),
  hasSampleData: z
    .boolean()
    .describe("Some figures are the demo's, and were never observed"),
  apis: z.array(apiReportSchema).describe('The least reliable first'),
  estates: z
    .array(z.object({ estate: z.string(), ...comparison }))
    .optional()
    .describe('With `api`: each estate on which anything was seen'),
  series: z
    .array(
      z.object({ from: z.string(), until: z.string(), figures: figuresSchema }),
    )
    .optional()
    .describe(
      'With `api`: the period in up to 31 days, or else in up to 14 steps of whole weeks. Oldest first',
    ),
  teams: z
    .array(
      z.object({
        team: z.string().optional().describe('Absent if none is known'),
        namespace: z
          .string()
          .optional()
          .describe('Given in place of a team that is not known'),
        instances: z.int(),
      }),
    )
    .optional()
    .describe(
      "With `api`: today's instances, of those whose details the caller may read",
    ),
  teamsWithheld: z
    .boolean()
    .optional()
    .describe(
      'Some or all teams are hidden, because the caller lacks permission',
    ),
});
/** @public */
export type Report = z.infer<typeof reportSchema>;
