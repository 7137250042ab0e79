import { z } from 'zod';

/** @public */
export const preflightReasonSchema = z.object({
  code: z.enum([
    'api-blocked',
    'api-not-installed',
    'estate-unknown',
    'schema',
    'rule',
    'defect',
    'credential-literal',
    'composition',
    'dry-run',
    'api-unproven',
    'composition-ambiguous',
    'api-degraded',
    'old-data',
    'narrowing',
    'caution',
    'version-deprecated',
    'exists',
    'not-allowed',
    'unchecked',
    'not-applied',
  ]),
  effect: z.enum(['blocks', 'warns']),
  message: z.string(),
  path: z
    .string()
    .optional()
    .describe('The field, such as `spec.rules[0].name`'),
  next: z
    .string()
    .optional()
    .describe('The next step: who acts, and what they do'),
  mayBeName: z
    .boolean()
    .optional()
    .describe(
      'The value looks like a credential, but may be a name. The annotation `api-readiness/names` can declare it a name',
    ),
  overridden: z
    .boolean()
    .optional()
    .describe('The reason would block the request, but an owner overrode it'),
});
/** @public */
export type PreflightReason = z.infer<typeof preflightReasonSchema>;

/** @public */
export const preflightResultSchema = z.object({
  allowed: z.boolean(),
  reasons: z.array(preflightReasonSchema),
  api: z
    .string()
    .optional()
    .describe('The id of the API that the request is for'),
  manifest: z
    .string()
    .optional()
    .describe('The request as YAML, if it is allowed'),
});
/** @public */
export type PreflightResult = z.infer<typeof preflightResultSchema>;

/** @public */
export const submissionSchema = z.strictObject({
  estate: z.string(),
  request: z.unknown().describe('A Kubernetes object, or its YAML'),
  api: z.string().optional().describe('Refuses a request for any other API'),
  overrideReason: z
    .string()
    .max(2000)
    .optional()
    .describe(
      "The reason for overriding a block. Only for members of the API's owner",
    ),
});
/** @public */
export type Submission = z.infer<typeof submissionSchema>;

/** @public */
export const preflightInputSchema = submissionSchema.extend({
  standalone: z
    .boolean()
    .optional()
    .describe(
      'Requires the request to have a name and a namespace, as a pull request does',
    ),
  dryRun: z
    .boolean()
    .optional()
    .describe(
      'False skips the server-side dry run, on an estate that has dry runs enabled',
    ),
});
/** @public */
export type PreflightInput = z.infer<typeof preflightInputSchema>;

/** @public */
export const gitProviderSchema = z.enum(['github', 'gitlab']);
/** @public */
export type GitProvider = z.infer<typeof gitProviderSchema>;

/** A checked request, and the repository and file that it is published to. @public */
export const preparedRequestSchema = preflightResultSchema.extend({
  subject: z
    .object({
      kind: z.string(),
      namespace: z.string().optional(),
      name: z.string(),
      file: z.string(),
    })
    .optional()
    .describe(
      'Present if the request is allowed. `file` is its path in the repository',
    ),
  target: z
    .object({
      provider: gitProviderSchema,
      repoUrl: z.string(),
      branch: z.string().optional(),
    })
    .optional()
    .describe('Absent if the estate has no repository for requests'),
});
/** @public */
export type PreparedRequest = z.infer<typeof preparedRequestSchema>;

/** Formats a field path, such as `spec.rules[0].name`. @public */
export function formatPath(path: readonly (string | number)[]): string {
  return path
    .map(step =>
      typeof step === 'string' && /^[\w-]+$/.test(step)
        ? `.${step}`
        : `[${JSON.stringify(step)}]`,
    )
    .join('')
    .replace(/^\./, '');
}

/** A reason in one line, for a log or a list. @public */
export function describeReason({
  path,
  message,
  next,
}: PreflightReason): string {
  return `${path ? `${path}: ` : ''}${message}${next ? ` ${next}` : ''}`;
}
