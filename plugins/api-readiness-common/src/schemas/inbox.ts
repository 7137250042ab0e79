import { z } from 'zod';
import { incidentSchema } from './incident';
import { apiLabelSchema } from './label';
import { pageQuerySchema } from './queries';
import { stepSchema } from './step';

/** Most harmful first. @public */
export const inboxTypeSchema = z.enum([
  'incident',
  'blocked',
  'degraded',
  'unknown',
  'repository',
  'delivery',
  'request',
  'pull-request',
  'objective',
  'deprecated',
  'grace',
  'review',
]);
/** @public */
export type InboxType = z.infer<typeof inboxTypeSchema>;

const scope = z
  .enum(['mine', 'all'])
  .optional()
  .describe(
    "`mine`, the default: the caller's APIs, and those with no owner that they may review. A service always gets all",
  );

/** @public */
export const inboxQuerySchema = pageQuerySchema.extend({ scope });
/** @public */
export type InboxQuery = z.infer<typeof inboxQuerySchema>;

/** One cause that an owner should act on. @public */
export const inboxItemSchema = z.object({
  id: z.string().describe('The same for as long as the cause lasts'),
  type: inboxTypeSchema,
  title: z.string().describe('It names only APIs and estates'),
  message: z.string(),
  next: z.string().describe('The next step: who acts, and what they do'),
  step: stepSchema.optional(),
  apis: z.array(
    z.object({ id: z.string(), kind: z.string(), label: apiLabelSchema }),
  ),
  apisOmitted: z
    .int()
    .optional()
    .describe('How many APIs were left out by the limit'),
  estates: z.array(z.string()).describe('`message` is about the first'),
  since: z.string().optional(),
  isNew: z
    .boolean()
    .optional()
    .describe('It began or spread since the caller last looked'),
  incident: incidentSchema
    .optional()
    .describe('The incident on the first estate, without its details'),
  url: z.string().optional().describe("The pull request's address"),
  review: z.string().optional().describe("The review item's `id`"),
  detailsWithheld: z
    .boolean()
    .optional()
    .describe('The request is not named, because the caller lacks permission'),
});
/** @public */
export type InboxItem = z.infer<typeof inboxItemSchema>;

/** All that an owner has to do. @public */
export const inboxSchema = z.object({
  items: z.array(inboxItemSchema).describe('Most harmful first'),
  total: z.int(),
  nextCursor: z.string().optional().describe('Absent on the last page'),
  checked: z
    .object({ apis: z.int(), estates: z.int() })
    .describe('How many APIs and estates the inbox covers'),
  changes: z
    .object({
      since: z.string().describe('When the caller last looked'),
      added: z.int().describe('How many items are new, over all pages'),
      resolved: z.array(
        inboxItemSchema.pick({ id: true, type: true, title: true }),
      ),
      resolvedOmitted: z
        .int()
        .optional()
        .describe('How many were left out by the limit'),
    })
    .optional()
    .describe('Absent until the caller has looked at the page'),
  weekly: z
    .boolean()
    .optional()
    .describe(
      'Whether the caller gets a weekly notification. Absent if they cannot',
    ),
});
/** @public */
export type Inbox = z.infer<typeof inboxSchema>;

/** @public */
export const inboxLookSchema = z.strictObject({
  scope,
  clear: z
    .boolean()
    .optional()
    .describe('Forgets the changes now, and not when the visit ends'),
});
/** @public */
export type InboxLook = z.infer<typeof inboxLookSchema>;

/** @public */
export const weeklyInboxSchema = z.strictObject({ weekly: z.boolean() });
/** @public */
export type WeeklyInbox = z.infer<typeof weeklyInboxSchema>;

/** "2 new, 1 resolved". */
export function describeInboxChanges({
  added,
  resolved,
  resolvedOmitted = 0,
}: NonNullable<Inbox['changes']>): string {
  const gone = resolved.length + resolvedOmitted;
  const counts = [added > 0 && `${added} new`, gone > 0 && `${gone} resolved`];
  return counts.filter(Boolean).join(', ') || 'nothing has changed';
}
