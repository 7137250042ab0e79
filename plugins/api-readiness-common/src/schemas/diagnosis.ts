import { z } from 'zod';
import { actorSchema } from './actor';

/**
 * The system that denied the request. `none`: not a denial. `unknown`: the message does not name the
 * system.
 *
 * @public
 */
export const authoritySchema = z.enum([
  'kubernetes-rbac',
  'kubernetes-authn',
  'kubernetes-admission',
  'aws-sts',
  'aws-iam',
  'azure-entra',
  'azure-rbac',
  'gcp-iam',
  'credential-chain',
  'vault',
  'postgresql',
  'kafka',
  'rabbitmq',
  'redis',
  'camunda',
  'argo-cd',
  'grafana',
  'github',
  'registry',
  'network',
  'filesystem',
  'none',
  'unknown',
]);
/** @public */
export type Authority = z.infer<typeof authoritySchema>;

/** The result of checking an RBAC denial against an estate's current state. @public */
export const estateCheckSchema = z.object({
  estate: z.string(),
  stillDenied: z
    .boolean()
    .optional()
    .describe('Absent if it cannot be determined'),
  source: z
    .enum(['access-review', 'rbac'])
    .optional()
    .describe(
      '`access-review`: the API server was asked. `rbac`: computed from roles and bindings',
    ),
  summary: z.string(),
  nearMisses: z.array(z.string()),
});
/** @public */
export type EstateCheck = z.infer<typeof estateCheckSchema>;

const denialSchema = z.object({
  authority: authoritySchema,
  summary: z
    .string()
    .describe(
      'One sentence: who was denied what, and by which system; or that the error is not a denial',
    ),
  identity: z.string().optional(),
  verb: z.string().optional(),
  resource: z.string().optional(),
  subresource: z.string().optional(),
  apiGroup: z.string().optional().describe('Empty for the core group'),
  name: z.string().optional().describe("The Kubernetes object's name"),
  namespace: z.string().optional(),
  action: z
    .string()
    .optional()
    .describe('An action outside Kubernetes, such as s3:GetObject'),
  target: z
    .string()
    .optional()
    .describe(
      'A resource outside Kubernetes, such as an ARN, or the path of a non-resource URL',
    ),
  scope: z
    .string()
    .optional()
    .describe(
      'The scope as text. For Kubernetes, "the cluster" or "namespace <name>"',
    ),
  requestId: z.string().optional(),
  cause: z
    .string()
    .optional()
    .describe('The specific cause, where the message gives it'),
  likelyCauses: z
    .array(z.string())
    .describe('Possible causes if `cause` is absent, the likeliest first'),
  commands: z
    .array(z.object({ purpose: z.string(), command: z.string() }))
    .describe(
      'Read-only diagnostic commands for a POSIX shell. None prints a secret',
    ),
  fix: z.string().describe('The smallest change that would fix the denial'),
  fixManifest: z
    .string()
    .optional()
    .describe('The fix as YAML, for a Kubernetes RBAC denial'),
  rbacWillNotFix: z.boolean().describe('No Kubernetes role can help'),
  escalate: z
    .object({
      to: z.enum(['platform', 'security', 'dependency-owner']),
      when: z.string(),
    })
    .optional(),
  rollback: z.string().describe('Whether a rollback could help'),
  defect: z
    .string()
    .optional()
    .describe('A known defect that is the real cause, whatever the error says'),
  causeId: z
    .string()
    .optional()
    .describe('The id of the known cause that supplies `summary` and `fix`'),
  actor: actorSchema
    .optional()
    .describe('Who can remove the cause, if the message shows it'),
  estateCheck: estateCheckSchema.optional(),
});

/** The diagnosis of an error message. Fields that the message does not give are absent. @public */
export const diagnosisSchema = z.object({
  ...denialSchema.shape,
  otherDenials: z
    .array(denialSchema)
    .optional()
    .describe('Further denials in the same message, up to 19'),
  note: z.string().describe('An evidence note, in Markdown'),
});
/** @public */
export type Diagnosis = z.infer<typeof diagnosisSchema>;

/** The maximum length of a message to explain, in characters. @public */
export const MAX_MESSAGE_LENGTH = 65_536;

/** @public */
export const explainInputSchema = z.strictObject({
  message: z
    .string()
    .max(MAX_MESSAGE_LENGTH, `must be at most ${MAX_MESSAGE_LENGTH} characters`)
    .regex(/\S/, 'must not be empty'),
  estate: z
    .string()
    .optional()
    .describe(
      'For a Kubernetes RBAC denial: the estate on which to repeat the check and look for roles that nearly match',
    ),
});
/** @public */
export type ExplainInput = z.infer<typeof explainInputSchema>;
