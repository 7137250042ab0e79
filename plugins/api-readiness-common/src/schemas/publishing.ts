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

/** An instance's manifest in the estate's request repository. @public */
export const requestSourceSchema = z.object({
  path: z.string().describe("The file's path in the repository"),
  url: z.string().describe("The file's page on the Git host"),
  revision: z.string().describe("The file's Git blob id"),
  request: z
    .record(z.string(), z.unknown())
    .describe('The object, as kubectl reads it'),
  manifest: z
    .string()
    .describe("The instance's YAML document, as written in the file"),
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
    .describe('The complete desired object, or its YAML. Omit for a delete'),
  namespace: name
    .optional()
    .describe('The namespace of the instance to edit or delete'),
  name: name
    .optional()
    .describe(
      'The name of the instance to edit or delete. The default is the name in `request`',
    ),
  revision: z
    .string()
    .max(100)
    .optional()
    .describe(
      'The `revision` of the source that the requester saw. Required for an edit',
    ),
  overrideReason: z
    .string()
    .max(2000)
    .optional()
    .describe(
      "The reason for overriding a block. Only for members of the API's owner",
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

/** A composed resource, and what deleting its instance would do to it. @public */
export const composedResourceSchema = instanceNodeSchema.extend({
  fate: z
    .enum(['destroyed', 'kept', 'held', 'deleted', 'absent', 'unknown'])
    .optional()
    .describe(
      "`destroyed`, `kept`: what happens to the external resource, such as a cloud's database. `held`: nothing happens until someone changes the object. `deleted`: a Kubernetes object that is no managed resource is deleted. `absent`: it does not exist. Not set for a vendor's health report",
    ),
  fateReason: z.string().optional().describe('Why it has that fate'),
});
/** @public */
export type ComposedResource = z.infer<typeof composedResourceSchema>;

/** What a proposal would do. @public */
export const requestPreviewSchema = preparedRequestSchema.extend({
  files: z
    .array(fileDiffSchema)
    .describe(
      'Empty if the request is refused, changes nothing or has a `failure`, or if the estate has no request repository',
    ),
  unchanged: z.boolean().optional().describe('An edit that changes nothing'),
  composed: z
    .array(composedResourceSchema)
    .optional()
    .describe(
      "For a delete, the instance's composed resources, each with its fate. Absent if the instance has not been seen on the estate",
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
          "`exists`: the instance is already in Git. `changed`: its file changed since it was read. `not-found`: it has no file. `file`: a file cannot be edited. `token`: the user's token is missing. `host`: the Git host refused or did not respond. `unconfirmed`: the pull request may have been opened, and the portal will find or finish it",
        ),
      message: z.string().describe('The cause, and what to do'),
    })
    .optional()
    .describe('Why no pull request can be opened for an allowed request'),
});
/** @public */
export type RequestPreview = z.infer<typeof requestPreviewSchema>;

export const proposedPullRequestSchema = z.object({
  url: z.string(),
  number: z.number(),
  earlier: z
    .enum(['open', 'merged'])
    .optional()
    .describe('Set if this pull request already existed for the same change'),
});

/** @public */
export const publishResultSchema = requestPreviewSchema.extend({
  pullRequest: proposedPullRequestSchema.optional(),
});
/** @public */
export type PublishResult = z.infer<typeof publishResultSchema>;
