import { z } from 'zod';
import { actorSchema } from './actor';

/** Who refused. `none` is no denial, and `unknown` is one whose source the message does not give. @public */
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

/** What an estate says now of a request that its RBAC denied. @public */
export const estateCheckSchema = z.object({
  estate: z.string(),
  stillDenied: z.boolean().optional().describe('Absent if that cannot be told'),
  source: z
    .enum(['access-review', 'rbac'])
    .optional()
    .describe('The API server itself, or its roles and bindings'),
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
      'One sentence: who was refused what, and by whom; or that this is no denial',
    ),
  identity: z.string().optional(),
  verb: z.string().optional(),
  resource: z.string().optional(),
  subresource: z.string().optional(),
  apiGroup: z.string().optional().describe('Empty for the core group'),
  name: z.string().optional().describe("The Kubernetes object's"),
  namespace: z.string().optional(),
  action: z
    .string()
    .optional()
    .describe('Outside Kubernetes, such as s3:GetObject'),
  target: z
    .string()
    .optional()
    .describe(
      'Outside Kubernetes, such as an ARN; or the path of a non-resource URL',
    ),
  scope: z
    .string()
    .optional()
    .describe('In words. For Kubernetes, "the cluster" or "namespace <name>"'),
  requestId: z.string().optional(),
  cause: z
    .string()
    .optional()
    .describe('The specific cause, where the message gives it'),
  likelyCauses: z.array(z.string()).describe('Otherwise; the likeliest first'),
  commands: z
    .array(z.object({ purpose: z.string(), command: z.string() }))
    .describe('For a POSIX shell. None changes anything or prints a secret'),
  fix: z.string().describe('The least that would help'),
  fixManifest: z
    .string()
    .optional()
    .describe('That fix as YAML, for Kubernetes RBAC'),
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
    .describe('A known defect, which overrules what the error claims'),
  causeId: z
    .string()
    .optional()
    .describe('A known cause, which gives the summary and the fix'),
  actor: actorSchema
    .optional()
    .describe('Who can remove the cause, if the message shows it'),
  estateCheck: estateCheckSchema.optional(),
});

/** What an error message says of a denial. A field that the message does not give is absent. @public */
export const diagnosisSchema = z.object({
  ...denialSchema.shape,
  otherDenials: z
    .array(denialSchema)
    .optional()
    .describe('If the message has several: those after the first, up to 19'),
  note: z.string().describe('An evidence note, in Markdown'),
});
/** @public */
export type Diagnosis = z.infer<typeof diagnosisSchema>;

/** The longest message that is explained, in characters. @public */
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
      'For Kubernetes RBAC: asks whether it is still denied there, and finds near misses',
    ),
});
/** @public */
export type ExplainInput = z.infer<typeof explainInputSchema>;
