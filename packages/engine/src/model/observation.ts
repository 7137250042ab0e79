// The allow-list. Nothing of a Kubernetes object is kept that these schemas do not name.
// Snapshots store these shapes, so a field may be added as optional, and never changed.
import {
  deleteRuleSchema,
  packageKindSchema,
  sourceErrorSchema,
  type SourceError,
} from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import {
  apiDefinitionSchema,
  compositionSchema,
  schemasSchema,
} from './definitions';
import { delivererSchema, markSchema } from './deliverers';
import { groupKindSchema } from './kinds';
import { ValueHashes } from './ValueHashes';

const conditionSchema = z.object({
  type: z.string(),
  status: z.string(),
  reason: z.string().optional(),
  message: z.string().optional(),
  changedAt: z.string().optional(),
  generation: z.number().optional(),
});
export type Condition = z.infer<typeof conditionSchema>;

const referenceSchema = groupKindSchema.extend({
  namespace: z.string().optional(),
  name: z.string().optional(),
});
export type Reference = z.infer<typeof referenceSchema>;

const phaseSchema = z.object({
  state: z.enum(['ready', 'pending', 'failed']),
  text: z.string(),
  message: z.string().optional(),
});
export type Phase = z.infer<typeof phaseSchema>;

const readingSchema = phaseSchema.extend({
  state: z.enum(['ready', 'pending', 'failed', 'exists', 'paused']),
});
export type Reading = z.infer<typeof readingSchema>;

const ruleOutcomeSchema = z.object({
  key: z.string(),
  result: z.enum(['current', 'failed', 'inProgress', 'none', 'fault']),
});
export type RuleOutcome = z.infer<typeof ruleOutcomeSchema>;

const statusEvidenceSchema = groupKindSchema.extend({
  generation: z.number().optional(),
  observedGeneration: z.number().optional(),
  hasStatus: z.boolean(),
  conditions: z.array(conditionSchema),
  /** Readiness that is reported by some other field than a condition. */
  phase: phaseSchema.optional(),
  hasFailedPart: z.boolean().optional(),
  /** The health that the built-in rule for its kind found. */
  reading: readingSchema.optional(),
  /** The outcome of the register's health rule. */
  ruled: ruleOutcomeSchema.optional(),
});
/** All that an object's health is judged on. */
export type StatusEvidence = z.infer<typeof statusEvidenceSchema>;

const compositionChoiceSchema = z.object({
  /** Absent until a Composition has been selected. */
  name: z.string().optional(),
  revision: z.string().optional(),
  /** The revision that it stays at. Absent if it follows the latest. */
  heldAt: z.string().optional(),
  hasSelector: z.boolean().optional(),
});
/** The Composition that a claim or a composite uses. */
export type CompositionChoice = z.infer<typeof compositionChoiceSchema>;

const resourceSchema = referenceSchema.extend({
  type: z.literal('resource'),
  name: z.string(),
  uid: z.string().optional(),
  createdAt: z.string().optional(),
  deleting: z.boolean().optional(),
  /** When deletion was requested, and the kind of the object's controller, which may no longer exist. */
  deletion: z
    .object({ at: z.string(), owner: groupKindSchema.optional() })
    .optional(),
  paused: z.boolean().optional(),
  /** For a managed resource: what its policies say about deleting its external resource. */
  onDelete: deleteRuleSchema.optional(),
  /** The versions, such as `v1beta1`, at which it is applied. Absent if that is not known. */
  appliedAt: z.array(z.string()).optional(),
  ...statusEvidenceSchema.shape,
  /** The health of the object that it wraps. */
  wrapped: statusEvidenceSchema.optional(),
  children: z.array(referenceSchema),
  /** Its controller has given up, and waits for the object to change. */
  isTerminal: z.boolean().optional(),
  composition: compositionChoiceSchema.optional(),
  /** Its values at the plan's output fields. */
  outputs: z
    .array(
      z.object({
        name: z.string(),
        text: z.string(),
      }),
    )
    .optional(),
  /** The Secret that it writes its connection details to. */
  secret: z
    .object({ namespace: z.string().optional(), name: z.string() })
    .optional(),
  values: z.instanceof(ValueHashes).optional(),
  /** In a snapshot, which has no `values`: the field of a request whose value its error quotes. */
  mistakenField: z.string().optional(),
  /** Finds the Pods of a composed workload. Set only while the workload is unready, and never in a snapshot. */
  podSelector: z.string().optional(),
  /** The uid of the instance that the object names as its parent. */
  parent: z.string().optional(),
  /** The ids of the `when` rules that it matched, and of those that could not be evaluated. */
  matched: z.array(z.string()).optional(),
  unevaluated: z.array(z.string()).optional(),
  /** The GitOps objects that its labels and annotations name. Kept only for packages, definitions and GitOps objects. */
  marks: z.array(markSchema).optional(),
  deliverer: delivererSchema.optional(),
  /** The few names and numbers by which a vendor observer finds it. */
  picked: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
});
export type Resource = z.infer<typeof resourceSchema>;

export const observedSchema = z.discriminatedUnion('type', [
  resourceSchema,
  z.object({
    type: z.literal('definition'),
    /** The name of the object that holds the definition. */
    name: z.string().optional(),
    definition: apiDefinitionSchema,
    conditions: z.array(conditionSchema),
  }),
  z.object({
    type: z.literal('crd'),
    name: z.string(),
    /** The package revision or XRD that created the CRD. */
    owner: z.object({ kind: z.string(), name: z.string() }).optional(),
    /** The served versions' schemas. Kept only for a CRD that was derived from an API's definition. */
    schemas: schemasSchema.optional(),
    /** The versions that objects may still be stored at. Kept only for a CRD that was read whole. */
    storedVersions: z.array(z.string()).optional(),
  }),
  compositionSchema.extend({ type: z.literal('composition') }),
  z.object({
    type: z.literal('composition-revision'),
    name: z.string(),
    composition: z.string(),
    number: z.number(),
  }),
  z.object({
    type: z.literal('package'),
    kind: packageKindSchema,
    name: z.string(),
    requested: z.string().optional(),
    conditions: z.array(conditionSchema),
  }),
  z.object({
    type: z.literal('revision'),
    kind: packageKindSchema,
    name: z.string(),
    package: z.string(),
    image: z.string(),
    active: z.boolean(),
    conditions: z.array(conditionSchema),
    crds: z.array(z.string()),
  }),
  z.object({
    type: z.literal('role'),
    /** Absent for a ClusterRole, as for a ClusterRoleBinding below. */
    namespace: z.string().optional(),
    name: z.string(),
    rules: z.array(
      z.record(
        z.enum(['verbs', 'groups', 'resources', 'names', 'paths']),
        z.array(z.string()),
      ),
    ),
  }),
  z.object({
    type: z.literal('binding'),
    namespace: z.string().optional(),
    name: z.string(),
    role: z.object({ kind: z.string(), name: z.string() }),
    subjects: z.array(
      referenceSchema.omit({ group: true }).required({ name: true }),
    ),
  }),
  z.object({
    type: z.literal('namespace'),
    name: z.string(),
    /** Its `backstage.io/owner` annotation, as an entity reference. */
    owner: z.string(),
  }),
  z.object({
    /** A Deployment that has the labels of a framework's controller. */
    type: z.literal('controller'),
    framework: z.string(),
    namespace: z.string(),
    name: z.string(),
    serviceAccount: z.string(),
    state: z.enum(['running', 'unready', 'scaled-to-zero']),
    downSince: z.string().optional(),
    podSelector: z.string().optional(),
  }),
  z.object({
    /** Why one Pod does not run. */
    type: z.literal('pod-fault'),
    /** The Pod's workload. */
    about: referenceSchema,
    reason: z.string(),
    message: z.string().optional(),
    createdAt: z.string().optional(),
    /** Ordinary provisioning never has this fault. */
    isError: z.boolean().optional(),
    errorAt: z.string().optional(),
  }),
  z.object({
    type: z.literal('warning'),
    about: referenceSchema.extend({ uid: z.string().optional() }),
    reason: z.string(),
    message: z.string(),
    at: z.string().optional(),
  }),
]);

/** What is left of a Kubernetes object once it is projected. @public */
export type Observed = z.infer<typeof observedSchema>;
export type ObservedOf<T extends Observed['type']> = Extract<
  Observed,
  { type: T }
>;

export const kindReadingSchema = groupKindSchema.extend({
  /** False if the estate was asked, and has no such kind. */
  served: z.boolean().optional(),
  plural: z.string().optional(),
  namespaced: z.boolean().optional(),
  hasStatus: z.boolean().optional(),
  error: sourceErrorSchema.optional(),
});
export type KindReading = z.infer<typeof kindReadingSchema>;

/** What was seen of one estate. @public */
export interface Observation {
  source: 'live' | 'snapshot';
  observedAt: string;
  /** The API server's URL, if it is known. Argo CD may name the estate by it. */
  server?: string;
  /** For a folder of files: when the newest was saved. `observedAt` is then the oldest's time. */
  changedAt?: string;
  /** Set if it must be judged as of a time in the past. */
  asOf?: string;
  items: Observed[];
  kinds: KindReading[];
  /** True if a kind that `kinds` leaves out has no objects. Otherwise, that kind was not read. */
  isComplete: boolean;
  /** The keys of the `when` and health rules that were evaluated. */
  rules: string[];
  /** Whether the API server allows requests that RBAC denies, by their key. */
  answers?: Record<string, boolean>;
  /** Faults in a snapshot's files that did not stop them from being read. Each names its file and line. */
  warnings?: string[];
}

/** One object's projection before and after a change. Either is empty if the object did not exist. @public */
export interface Change {
  before: Observed[];
  after: Observed[];
}

/** An observation, with the changes since the previous one. @public */
export interface ObservationUpdate {
  observation: Observation;
  /** In order, since the previous update. */
  changes?: Change[];
  /** True if only `changes` differs from the previous update. */
  isPartial?: boolean;
}

/** An observation of an estate, or why there is none. @public */
export type EstateReading =
  ObservationUpdate | { source: Observation['source']; error: SourceError };
