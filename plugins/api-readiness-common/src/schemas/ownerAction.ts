import { z } from 'zod';
import { apiLabelSchema } from './label';
import { problemSchema } from './platform';
import { fileDiffSchema, proposedPullRequestSchema } from './publishing';
import { effectSchema, verdictSchema } from './verdict';

const name = z.string().min(1).max(1000);
const sentence = z.string().trim().min(1).max(1000);
const api = name.describe("The API's id");
const recordKey = name.describe("The record's `key`");
const defect = name.describe("The defect's `id`");

const estatesAndEndDate = {
  estates: z
    .array(name)
    .min(1)
    .max(200)
    .optional()
    .describe('Omit to apply to every estate'),
  until: z.iso.date().optional().describe('The last day on which it applies'),
};

/** The fields that an owner can edit before a failure is recorded as a defect. @public */
export const defectDraftSchema = z.strictObject({
  id: name.regex(/^\S+$/, 'must be one word'),
  apis: z.array(api).min(1).max(200),
  title: sentence,
  effect: effectSchema,
  signature: sentence.optional(),
  explanation: z.string().trim().min(1).max(4000).optional(),
  date: z.iso.date().optional().describe('When the defect was first seen'),
  ...estatesAndEndDate,
});
/** @public */
export type DefectDraft = z.infer<typeof defectDraftSchema>;

/** @public */
export const defectDraftQuerySchema = z.object({
  failure: name.optional().describe("A failure's id"),
  incident: name.optional().describe("An incident's id, instead of `failure`"),
});
/** @public */
export type DefectDraftQuery = z.infer<typeof defectDraftQuerySchema>;

/** A change to the platform's repository that an API's owner asks for. @public */
export const ownerActionSchema = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('tick-criterion'),
    api,
    recordKey,
    criterion: z.int().positive().describe("The criterion's `number`"),
  }),
  z.strictObject({
    type: z.literal('record-defect'),
    from: defectDraftQuerySchema.describe(
      'The failure or incident that the draft was made from',
    ),
    defect: defectDraftSchema,
  }),
  z.strictObject({
    type: z.literal('mark-unusable'),
    api,
    reason: sentence,
    ...estatesAndEndDate,
  }),
  z.strictObject({
    type: z.literal('lift-unusable'),
    api,
    defect: defect
      .optional()
      .describe(
        'The defect to remove from this API. Omit to remove `unusable`',
      ),
  }),
  z.strictObject({
    type: z.literal('set-fixed-in'),
    api,
    defect,
    package: name.describe("The pin's `name`"),
    image: name.describe("The pin's `image`"),
  }),
  z.strictObject({
    type: z.literal('set-upstream'),
    api,
    defect,
    status: z.enum(['filed', 'not-filed', 'wont-file']),
    url: z
      .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
      .max(2000)
      .optional()
      .describe('Omit to remove the link'),
  }),
  z.strictObject({
    type: z.literal('change-defect'),
    api,
    defect,
    effect: effectSchema.optional().describe('Omit to keep the effect'),
    until: z.iso
      .date()
      .nullish()
      .describe(
        'The last day on which it applies. Omit to keep it; null removes it',
      ),
  }),
  z.strictObject({
    type: z.literal('settle-caution'),
    api,
    recordKey,
    text: z.string().min(1).max(4000).describe("The caution's `text`"),
    settled: z
      .boolean()
      .describe(
        'True dismisses the caution; false confirms that it still applies',
      ),
  }),
  z.strictObject({
    type: z.literal('set-link'),
    api,
    recordKey,
    linked: z.boolean().describe('True confirms the link; false removes it'),
  }),
  z.strictObject({
    type: z.literal('set-aside'),
    api: name.describe('The id of the set-aside definition'),
    setAside: z
      .boolean()
      .describe(
        'True keeps the definition set aside; false offers it as an API',
      ),
  }),
]);
/** @public */
export type OwnerAction = z.infer<typeof ownerActionSchema>;

/** @public */
export const ownerActionPreviewInputSchema = z.strictObject({
  action: ownerActionSchema,
});

/** @public */
export const ownerActionInputSchema = ownerActionPreviewInputSchema.extend({
  revision: z
    .string()
    .max(200)
    .describe('The `revision` of the preview that the user saw'),
});
/** @public */
export type OwnerActionInput = z.infer<typeof ownerActionInputSchema>;

/** @public */
export const verdictChangeSchema = z.object({
  api: z.string(),
  kind: z.string(),
  label: apiLabelSchema,
  estate: z.string(),
  from: verdictSchema
    .optional()
    .describe('Absent if the definition is not offered as an API now'),
  to: verdictSchema
    .optional()
    .describe('Absent if the definition would no longer be offered as an API'),
  reason: z.string().describe('The reason for the new verdict'),
});
/** @public */
export type VerdictChange = z.infer<typeof verdictChangeSchema>;

/** An action's pull request that is still open. @public */
export const pendingActionSchema = z.object({
  item: z
    .string()
    .describe(
      'The key of the thing that the action changes, such as `api:<id>`',
    ),
  type: z.string().describe("The action's `type`"),
  apis: z.array(z.string()),
  title: z.string(),
  url: z.string(),
  number: z.number(),
  author: z.string(),
  at: z.string(),
});
/** @public */
export type PendingAction = z.infer<typeof pendingActionSchema>;

/** What an action would do. It can be sent if it has neither `failure` nor `manual`. @public */
export const ownerActionPreviewSchema = z.object({
  title: z.string().describe("The pull request's title"),
  repository: z.string(),
  revision: z
    .string()
    .describe('Identifies the version of the file that was previewed'),
  files: z.array(fileDiffSchema),
  verdicts: z
    .array(verdictChangeSchema)
    .describe('The verdicts that would change'),
  notChecked: z
    .array(z.object({ estate: z.string(), reason: z.string() }))
    .describe('Estates on which the effect is not known'),
  problems: z
    .array(problemSchema)
    .describe(
      'Errors that the register would have after the change. Any error prevents the change',
    ),
  warnings: z
    .array(z.string())
    .describe('New problems that do not invalidate the register'),
  failure: z
    .object({
      code: z
        .enum([
          'register',
          'credential',
          'unchanged',
          'changed',
          'file',
          'host',
          'unconfirmed',
        ])
        .describe(
          '`register`: the register would be invalid. `credential`: the change contains a credential. `unchanged`: Git already has the change. `changed`: the file changed since the preview. `file`: the file cannot be edited. `host`: the Git host refused or did not respond. `unconfirmed`: the pull request may have been opened, and the portal will find or finish it',
        ),
      message: z.string().describe('The cause, and what to do'),
    })
    .optional(),
  manual: z
    .object({
      reason: z.string().describe('Why no pull request can be opened'),
      patch: z
        .string()
        .optional()
        .describe('A patch for `git apply`. Do not change its white space'),
      text: z.string().optional().describe('Text to paste into the issue'),
      url: z.string().optional().describe("The issue's page"),
    })
    .optional(),
});
/** @public */
export type OwnerActionPreview = z.infer<typeof ownerActionPreviewSchema>;

/** @public */
export const ownerActionResultSchema = ownerActionPreviewSchema.extend({
  pullRequest: proposedPullRequestSchema.optional(),
});
/** @public */
export type OwnerActionResult = z.infer<typeof ownerActionResultSchema>;

/** @public */
export const ownerActionsStatusSchema = z.object({
  mayActOn: z
    .array(z.string())
    .describe(
      'The ids of the APIs and set-aside definitions that the caller may act on',
    ),
  pending: z.array(pendingActionSchema),
});
/** @public */
export type OwnerActionsStatus = z.infer<typeof ownerActionsStatusSchema>;
