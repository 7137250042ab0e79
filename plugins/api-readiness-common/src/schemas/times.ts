import { z } from 'zod';

/** Percentiles of some durations, by nearest rank. @public */
export const timesSchema = z.object({
  samples: z.int(),
  p50: z.number().describe('Seconds, to two significant figures'),
  p95: z.number().describe('Seconds, to two significant figures'),
});
/** @public */
export type Times = z.infer<typeof timesSchema>;

/** How the latest requests for one API on one estate went. @public */
export const trackRecordSchema = z.object({
  requests: z
    .int()
    .describe('Up to 50 that worked or failed. Mistakes are left out'),
  worked: z.int(),
  timeToReady: timesSchema
    .optional()
    .describe('Of the latest 50 that were timed'),
});
/** @public */
export type TrackRecord = z.infer<typeof trackRecordSchema>;
