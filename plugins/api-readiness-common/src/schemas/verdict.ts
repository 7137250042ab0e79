import { z } from 'zod';
import { actorSchema } from './actor';
import { deliverySchema } from './delivery';
import { instanceCountsSchema } from './instance';
import { stepSchema } from './step';
import { trackRecordSchema } from './times';

/** In order of precedence: the first that applies is the verdict. @public */
export const verdictSchema = z.enum([
  'unknown',
  'not-installed',
  'blocked',
  'degraded',
  'usable',
  'unproven',
]);
/** @public */
export type Verdict = z.infer<typeof verdictSchema>;

/** Most severe first. @public */
export const effectSchema = z.enum(['blocks', 'degrades', 'notice']);
/** @public */
export type Effect = z.infer<typeof effectSchema>;

/** @public */
export const findingCodeSchema = z.enum([
  'marked-unusable',
  'controller-down',
  'not-established',
  'package-unavailable',
  'package-rollout',
  'installing',
  'defect-unfixed',
  'defect-observed',
  'defect-in-request',
  'dependency-blocked',
  'common-cause',
  'instances-failing',
  'status-write-denied',
  'finalizers-denied',
  'compose-denied',
  'kind-unserved',
  'scope-mismatch',
  'deletion-stuck',
  'status-not-offered',
  'health-unknown',
  'credential-exposure',
  'hidden-failure',
  'retry-loop',
  'pin-drift',
  'pin-unverifiable',
  'schema-drift',
  'version-deprecated',
  'delivery-stuck',
  'unreadable',
  'check-failed',
]);

const moduleCodeSchema = z
  .templateLiteral([z.string(), '/', z.string()])
  .describe("From a module's check: the check's id, a slash, and its own code");

/** @public */
export type FindingCode = Finding['code'];

/** @public */
export const findingDetailSchema = z.object({
  summary: z.string(),
  error: z.string().optional().describe('The error, with secrets redacted'),
  diagnosis: z
    .string()
    .optional()
    .describe('What the error means, if it is a denial or has a known cause'),
  causeId: z.string().optional().describe('The known cause of the error'),
  actor: actorSchema.optional().describe('Who can remove that cause'),
  action: z.string().optional().describe('What the actor should do'),
  fix: z
    .object({
      manifest: z
        .string()
        .describe('The minimal role and its binding, as YAML'),
      marker: z.string().describe('The rule as a kubebuilder marker'),
    })
    .optional(),
  namespace: z.string().optional(),
  count: z.number().optional().describe('How many instances are affected'),
  instances: z
    .array(z.string())
    .optional()
    .describe('The names of a few affected instances'),
});
/** @public */
export type FindingDetail = z.infer<typeof findingDetailSchema>;

/** @public */
export const findingSchema = z.object({
  code: z.union([findingCodeSchema, moduleCodeSchema]).meta({ type: 'string' }),
  effect: effectSchema,
  message: z.string(),
  next: z.string().describe('The next step: who acts, and what they do'),
  step: stepSchema.optional(),
  actor: actorSchema
    .optional()
    .describe('Who has to act. Absent if it cannot be determined'),
  isDeciding: z
    .boolean()
    .optional()
    .describe(
      "This finding decided the verdict, and its message is the verdict's `reason`",
    ),
  causeId: z
    .string()
    .optional()
    .describe('The id of the known cause that the next step addresses'),
  incident: z
    .string()
    .optional()
    .describe(
      'The id of the incident for this cause. It is set even if no such incident is open',
    ),
  defect: z
    .string()
    .optional()
    .describe('The id of the defect that this is about'),
  narrowing: z
    .string()
    .optional()
    .describe('The id of the narrowing that this is about'),
  packages: z
    .array(z.string())
    .optional()
    .describe('The names of the packages that have drifted'),
  delivery: deliverySchema
    .optional()
    .describe(
      'The GitOps object that should apply the change that the estate lacks',
    ),
  explanation: z
    .string()
    .optional()
    .describe("The register's explanation of that defect"),
  details: z.array(findingDetailSchema).optional(),
  detailsOmitted: z
    .number()
    .optional()
    .describe('How many groups of details were left out by the limit'),
  detailsWithheld: z
    .boolean()
    .optional()
    .describe(
      'Some or all details are hidden, because the caller lacks permission',
    ),
});
/** @public */
export type Finding = z.infer<typeof findingSchema>;

/** One API on one estate. @public */
export const readinessSchema = z.object({
  verdict: verdictSchema,
  reason: z.string().describe('The main reason for the verdict'),
  next: z.string().optional(),
  step: stepSchema.optional(),
  findings: z.array(findingSchema),
  instances: instanceCountsSchema.describe(
    'Empty when the instances could not be read',
  ),
  record: trackRecordSchema
    .optional()
    .describe('How the latest requests here went'),
  observedAt: z.string().optional().describe('When the estate was last read'),
  lastKnown: z
    .object({
      verdict: verdictSchema,
      reason: z.string(),
      observedAt: z.string(),
    })
    .optional()
    .describe('The verdict before it became unknown'),
});
/** @public */
export type Readiness = z.infer<typeof readinessSchema>;
