import { z } from 'zod';
import { diagnosisSchema } from './diagnosis';

/** Most urgent first, which is the order that instances are listed in. @public */
export const instanceStateSchema = z.enum([
  'failing',
  'silent',
  'unknown',
  'progressing',
  'deleting',
  'paused',
  'healthy',
]);
/** @public */
export type InstanceState = z.infer<typeof instanceStateSchema>;

/** @public */
export const instanceCountsSchema = z.partialRecord(
  instanceStateSchema,
  z.number(),
);
/** @public */
export type InstanceCounts = z.infer<typeof instanceCountsSchema>;

/** @public */
export const nodeStateSchema = z.enum([
  'error',
  'missing',
  'not-ready',
  'silent',
  'unknown',
  'deleting',
  'paused',
  'ready',
  'exists',
  'skipped',
]);
/** @public */
export type NodeState = z.infer<typeof nodeStateSchema>;

/** One object in an instance's tree. @public */
export const deleteRuleSchema = z.enum([
  'delete',
  'delete-despite-orphan',
  'orphan',
  'no-delete',
  'no-actions',
]);
export type DeleteRule = z.infer<typeof deleteRuleSchema>;

export const instanceNodeSchema = z.object({
  depth: z.number().describe('0 for the request itself'),
  vendor: z
    .string()
    .optional()
    .describe(
      "Set if the node is a vendor's health report, and not a Kubernetes object",
    ),
  group: z.string().optional(),
  kind: z.string(),
  namespace: z.string().optional(),
  name: z
    .string()
    .optional()
    .describe('Absent for a child that was never composed'),
  state: nodeStateSchema,
  summary: z.string(),
  role: z
    .enum(['composite', 'managed'])
    .optional()
    .describe(
      "For an unhealthy object: whether it composes others, or is a Crossplane provider's managed resource",
    ),
  isTerminal: z
    .boolean()
    .optional()
    .describe(
      'Its controller has given up, and tries again only once the object changes',
    ),
  onDelete: deleteRuleSchema
    .optional()
    .describe(
      "What a managed resource's `deletionPolicy` and `managementPolicies` come to. A delete's preview explains it",
    ),
  holdsDelete: z
    .boolean()
    .optional()
    .describe('It is paused, so Crossplane would not finish deleting it'),
  unjudged: z
    .enum(['no-rule', 'rule-fault'])
    .optional()
    .describe('Why an object that was read is `unknown`'),
  message: z
    .string()
    .optional()
    .describe("The object's message, with secrets redacted"),
  since: z
    .string()
    .optional()
    .describe('When the object entered its unhealthy state'),
  errorSince: z
    .string()
    .optional()
    .describe('When the object began to report an error'),
  warnings: z
    .array(z.object({ reason: z.string(), message: z.string() }))
    .optional()
    .describe("The object's newest Warning events, while it is unhealthy"),
});
/** @public */
export type InstanceNode = z.infer<typeof instanceNodeSchema>;

/** What a requester needs in order to use an instance. @public */
export const instanceOutputsSchema = z.object({
  values: z
    .array(z.object({ name: z.string(), text: z.string() }))
    .describe(
      "The API's printer columns, and the status fields that the register lists, with secrets redacted",
    ),
  secrets: z
    .array(z.object({ namespace: z.string().optional(), name: z.string() }))
    .describe('The connection Secrets that it names. They are never read'),
});
/** @public */
export type InstanceOutputs = z.infer<typeof instanceOutputsSchema>;

/** One request, with everything composed beneath it. @public */
export const instanceSchema = z.object({
  id: z.string(),
  api: z.string(),
  estate: z.string(),
  namespace: z.string().optional(),
  name: z.string(),
  createdAt: z.string().optional(),
  generation: z.number().optional(),
  statusGeneration: z
    .number()
    .optional()
    .describe(
      'The generation that the status describes, if the status reports one',
    ),
  state: instanceStateSchema,
  stale: z
    .boolean()
    .optional()
    .describe('The estate cannot be read now, so this is the last known state'),
  nodes: z.array(instanceNodeSchema).describe('The tree, depth first'),
  cause: z
    .number()
    .optional()
    .describe('The index in `nodes` of the root cause'),
  isSettling: z
    .boolean()
    .optional()
    .describe(
      'It was healthy less than two minutes ago, so it still counts as proof',
    ),
  outputs: instanceOutputsSchema
    .optional()
    .describe('Present while it reports that it is ready, if it has any'),
  composition: z.string().optional().describe('The Composition that it uses'),
  revision: z
    .string()
    .optional()
    .describe('The CompositionRevision that it runs'),
  hasSelector: z
    .boolean()
    .optional()
    .describe('It selects its Composition by labels'),
  heldAt: z
    .string()
    .optional()
    .describe(
      'The CompositionRevision that it stays at, if it does not follow the latest',
    ),
  mistake: z
    .object({
      field: z
        .string()
        .optional()
        .describe('The field at fault, if that is known'),
      reference: z
        .string()
        .optional()
        .describe('The id of the kro external reference that it waits for'),
    })
    .optional()
    .describe('Present if the request itself causes its error'),
  diagnosis: diagnosisSchema
    .optional()
    .describe(
      'Present if the root cause is a denial, a known defect or a known cause',
    ),
  hiddenFailure: z
    .boolean()
    .describe(
      'The request reports Ready, but an object in its tree is failing',
    ),
  observedDefects: z
    .array(z.string())
    .describe("Defects whose signature matches the instance's errors"),
  requestDefects: z
    .array(z.string())
    .describe('Defects whose `when` rule matches the instance'),
});
/** @public */
export type Instance = z.infer<typeof instanceSchema>;

/** An instance's identity, without its state. @public */
export const instanceRefSchema = instanceSchema
  .pick({
    api: true,
    estate: true,
    namespace: true,
    name: true,
  })
  .extend({
    team: z
      .string()
      .optional()
      .describe("The team that owns the instance's namespace"),
  });
/** @public */
export type InstanceRef = z.infer<typeof instanceRefSchema>;
