import { z } from 'zod';
import type { Verdict } from './verdict';

/** Where the caller waits for an API to become requestable. @public */
export const watchesSchema = z.object({
  enabled: z.boolean().describe('False if notifications are turned off'),
  estates: z.array(z.string()),
});

/** @public */
export type Watches = z.infer<typeof watchesSchema>;

/** @public */
export const watchInputSchema = z.strictObject({
  estate: z.string(),
  watching: z.boolean().describe('False cancels the notification'),
});

/** @public */
export type WatchInput = z.infer<typeof watchInputSchema>;

export const isWatchable = (verdict: Verdict): boolean =>
  verdict === 'blocked' || verdict === 'not-installed';
