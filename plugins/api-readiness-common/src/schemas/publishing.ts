import { z } from 'zod';
import { instanceNodeSchema } from './instance';
import { preparedRequestSchema } from './request';

const name = z.string().max(253);

/** @public */
export const requestSourceQuerySchema = z.object({
  api: z.string(),
  estate: z.string(),
  namespace: name.optional().describe('Absent for a cluster-scoped kind'),
  name,
});
/** @public */
export type RequestSourceQuery = z.infer<typeof requestSourceQuerySchema>;

/** An instance, as the estate's repository for requests has it. @public */
export const requestSourceSchema = z.object({
  path: z.string().describe("Its file's path in the repository"),
  url: z.string().describe("The file's page on the Git host"),
  revision: z.string().describe("The file's Git blob id"),
  request: z
    .record(z.string(), z.unknown())
    .describe('The object, as kubectl reads it'),
  manifest: z.string().describe('Its document in the file, as it is written'),
});
/** @public */
export type RequestSource = z.infer<typeof requestSourceSchema>;

/** @public */
export const proposalSchema = z.strictObject({
  operation: z.enum(['create', 'edit', 'delete']),
  api: z.string(),
  estate: z.string(),
  request: z
    .unknown()
    .optional()
    .describe(
      'The whole object as it should be, or its YAML. A delete has none',
    ),
  namespace: name.optional().describe('Of the instance to edit or delete'),
  name: name
    .optional()
    .describe("Of the instance to edit or delete. By default, the request's"),
  revision: z
    .string()
    .max(100)
    .optional()
    .describe(
      'The `revision` of the source that the requester saw. An edit needs it',
    ),
  overrideReason: z
    .string()
    .max(2000)
    .optional()
    .describe(
      "Why a member of the API's owner requests it although it is blocked",
    ),
});
/** @public */
export type Proposal = z.infer<typeof proposalSchema>;

/** @public */
export const publishInputSchema = proposalSchema.extend({
  idempotencyKey: z
    .string()
    .min(1)
    .max(200)
    .optional()
    .describe('Not used: the same change always gives the same pull request'),
  token: z
    .string()
    .max(10_000)
    .optional()
    .describe("The user's token for the Git host. It is never kept"),
});
/** @public */
export type PublishInput = z.infer<typeof publishInputSchema>;

/** @public */
export const fileDiffSchema = z.object({
  path: z.string(),
  change: z.enum(['added', 'changed', 'removed']),
  diff: z
    .string()
    .describe('Unified hunks, each from its `@@` line. Secrets are redacted'),
});
/** @public */
export type FileDiff = z.infer<typeof fileDiffSchema>;

/** What a proposal would do. @public */
export const requestPreviewSchema = preparedRequestSchema.extend({
  files: z
    .array(fileDiffSchema)
    .describe(
      'Empty if it is refused, changes nothing or has a `failure`, or the estate has no repository',
    ),
  unchanged: z.boolean().optional().describe('An edit that changes nothing'),
  composed: z
    .array(instanceNodeSchema)
    .optional()
    .describe(
      'For a delete, what is beneath the instance. Absent if it has not been seen on the estate',
    ),
  failure: z
    .object({
      code: z
        .enum([
          'exists',
          'changed',
          'not-found',
          'file',
          'token',
          'host',
          'unconfirmed',
        ])
        .describe(
          "Git has that instance already; its file changed meanwhile; it has no file; a file cannot be edited; the user's token is missing; the Git host refused or did not answer; it may have opened the pull request, which the portal will find or finish",
        ),
      message: z.string().describe('The cause, and what to do'),
    })
    .optional()
    .describe('Why no pull request can be opened, though it is allowed'),
});
/** @public */
export type RequestPreview = z.infer<typeof requestPreviewSchema>;

export const proposedPullRequestSchema = z.object({
  url: z.string(),
  number: z.number(),
  earlier: z
    .enum(['open', 'merged'])
    .optional()
    .describe('Set if the same change had this pull request already'),
});

/** @public */
export const publishResultSchema = requestPreviewSchema.extend({
  pullRequest: proposedPullRequestSchema.optional(),
});
/** @public */
export type PublishResult = z.infer<typeof publishResultSchema>;
