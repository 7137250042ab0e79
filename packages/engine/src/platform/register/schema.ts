import { effectSchema } from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import { checkCondition, checkFieldCondition } from '../../cel/compile';
import { datesIn } from '../../strings/dates';
import {
  isDigestOrRange,
  isDigestOrTag,
  type FixOrder,
} from '../../model/images';
import { NAME } from '../../model/kinds';

const text = z.string().trim().min(1);
const texts = z.array(text);

/** People write `Blocks` and `Not filed` as readily as `blocks` and `not-filed`. */
function anyCase<T extends z.ZodEnum>(schema: T) {
  const normalise = (value: unknown) =>
    typeof value === 'string'
      ? value.trim().toLowerCase().replace(/['’]/g, '').replace(/[ _]/g, '-')
      : value;
  return z.preprocess(normalise, schema);
}

const date = z.preprocess(
  value => datesIn(String(value))[0] ?? value,
  z.iso.date({ error: 'must be a real date, written as YYYY-MM-DD' }),
);

const versions = z
  .array(
    text.refine(
      isDigestOrRange,
      'must be a whole sha256 digest or a semver range',
    ),
  )
  .min(1);

const celText = (check: (expression: string) => string | undefined) =>
  text.superRefine((expression, context) => {
    const fault = check(expression);
    if (fault)
      context.addIssue({
        code: 'custom',
        message: `is not a valid CEL condition: ${fault}`,
      });
  });
const condition = celText(checkCondition);
const fieldCondition = celText(checkFieldCondition);

/** A bare name is a group in the default namespace, as it is in the catalog. */
export function toEntityRef(
  owner: string,
  defaultNamespace = 'default',
): string {
  const [, kind = 'group', namespace = defaultNamespace, name] =
    /^(?:([^:/]+):)?(?:([^:/]+)\/)?(.*)$/s.exec(owner) ?? [];
  return name ? `${kind}:${namespace}/${name}`.toLowerCase() : owner;
}

const entityRef = text.overwrite(owner => toEntityRef(owner));

const entry = {
  id: text.describe('Unique within its list'),
  title: text,
  apis: texts.min(1).describe('Kinds, as Kind or Kind.group'),
  record: text
    .optional()
    .describe('The id or path of the task or decision that tells the story'),
  date: date.optional(),
  reviewEveryDays: z
    .int()
    .positive()
    .max(36_500)
    .optional()
    .describe('How long a review of it holds'),
};

const kubernetesName = text.regex(
  NAME,
  'may hold only letters, digits, "-" and "."',
);

const apiSchema = z.strictObject({
  kind: kubernetesName,
  group: kubernetesName
    .optional()
    .describe(
      'Needed if the kind is ambiguous, or is a CRD that no repository defines',
    ),
  owner: entityRef
    .optional()
    .describe('An entity reference, such as group:default/platform'),
  packages: texts
    .optional()
    .describe('Packages that it needs, beyond those it is seen to use'),
  expects: texts
    .optional()
    .describe('Child kinds without which an instance is not healthy'),
  unusable: text
    .optional()
    .describe("The owner's reason for blocking it on every estate"),
  graceMinutes: z
    .number()
    .nonnegative()
    .optional()
    .describe('How long an instance may take to be ready (30)'),
  controller: z
    .strictObject({
      serviceAccount: text
        .regex(/^[^/\s]+\/[^/\s]+$/, 'must be written as namespace/name')
        .optional(),
      verbs: texts.optional().describe('The verbs that it uses on status'),
    })
    .optional(),
});

const defectSchema = z.strictObject({
  ...entry,
  vendor: text.optional(),
  evidence: anyCase(z.enum(['observed', 'inferred'])).optional(),
  upstream: z
    .strictObject({
      status: anyCase(z.enum(['filed', 'not-filed', 'wont-file'])),
      url: z
        .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
        .optional(),
    })
    .optional(),
  explanation: text.optional().describe("Shown above the vendor's own words"),
  effect: anyCase(effectSchema),
  signature: text
    .optional()
    .describe(
      'Text in the error that shows this defect. " … " stands for any text',
    ),
  when: condition
    .optional()
    .describe('CEL over the request, as self. An absent field makes it false'),
  estates: texts
    .min(1)
    .optional()
    .describe('The estates on which it holds. Without it, all of them'),
  until: date.optional().describe('The last day on which it holds, in UTC'),
  fixedIn: z
    .strictObject({
      package: text,
      versions: versions
        .optional()
        .describe('The digests and semver ranges that have the fix'),
      affected: versions
        .optional()
        .describe('Every version without the fix; all others count as fixed'),
      since: text
        .refine(isDigestOrTag, 'must be a whole sha256 digest or a tag')
        .optional()
        .describe(
          'The first version with the fix. Each one that Git first pinned after it has the fix too',
        ),
    })
    .refine(
      fix =>
        [fix.since, fix.versions, fix.affected].filter(Boolean).length === 1,
      'needs exactly one of "since", "versions" and "affected"',
    )
    .optional(),
});

const narrowingSchema = z.strictObject({
  ...entry,
  rule: text.optional().describe('The rule that is narrowed'),
  summary: text.optional(),
  status: anyCase(z.enum(['temporary', 'permanent'])).optional(),
  because: text.optional().describe('The id of the defect that forces it'),
  rejected: texts.optional().describe('The options that were turned down'),
  exposes: z
    .strictObject({ group: z.string(), resource: text })
    .optional()
    .describe('The resource that now holds a credential'),
  revisit: text.optional(),
});

const proofSchema = z
  .strictObject({ record: text, criterion: z.int().positive(), api: text })
  .describe('This criterion is met by a healthy instance on some estate');

const linkSchema = z
  .strictObject({
    record: text,
    api: text,
    linked: z.boolean().optional().describe('False removes the link'),
  })
  .describe('This record is about this API, whatever its words suggest');

const cautionSchema = z
  .strictObject({
    record: text,
    quote: text
      .optional()
      .describe("Any part of its sentence. Without it, all of the record's"),
    settled: z
      .boolean()
      .describe('True if it no longer holds, and false to confirm it'),
  })
  .describe('What the owner says of a caution in a record');

const healthSchema = z
  .strictObject({
    apiVersion: text
      .regex(
        /^(?:[a-z0-9][a-z0-9.-]*\/)?v\d\w*$/,
        'must be written as group/version',
      )
      .describe('The rule holds for every version of the group'),
    kind: kubernetesName,
    current: fieldCondition.describe(
      "CEL over the object's top-level fields, true when it is healthy",
    ),
    failed: fieldCondition.optional().describe('True when it has failed'),
    inProgress: fieldCondition
      .optional()
      .describe('True while it is on its way. It is tried first'),
  })
  .refine(
    ({ apiVersion, kind }) => apiVersion !== 'v1' || kind !== 'Secret',
    'cannot be for Secrets, which are never read',
  );

export const registerSchema = z
  .strictObject({
    version: z.literal(1).optional(),
    apis: z.array(apiSchema).nullish(),
    defects: z.array(defectSchema).nullish(),
    narrowings: z.array(narrowingSchema).nullish(),
    proofs: z.array(proofSchema).nullish(),
    links: z.array(linkSchema).nullish(),
    cautions: z.array(cautionSchema).nullish(),
    health: z.array(healthSchema).nullish(),
    setAside: texts
      .nullish()
      .describe('Kinds, or whole groups, that are not offered as APIs'),
    owners: z
      .record(z.string(), entityRef)
      .nullish()
      .describe(
        'The entity that a name in CODEOWNERS stands for, such as "@acme/platform": group:default/infra',
      ),
  })
  .meta({ title: 'API Readiness register' });

export type RegisterApi = z.infer<typeof apiSchema>;
export type RegisterDefect = z.infer<typeof defectSchema> & {
  /** `order` is not written in the register: it comes from the history of the pins. */
  fixedIn?: { order?: FixOrder };
};
export type RegisterNarrowing = z.infer<typeof narrowingSchema>;
export type RegisterCaution = z.infer<typeof cautionSchema>;
export type RegisterProof = z.infer<typeof proofSchema>;

export interface RegisterEntries {
  apis: RegisterApi[];
  defects: RegisterDefect[];
  narrowings: RegisterNarrowing[];
  proofs: RegisterProof[];
  links?: z.infer<typeof linkSchema>[];
  cautions?: RegisterCaution[];
  health?: z.infer<typeof healthSchema>[];
  setAside?: string[];
  owners?: Record<string, string>;
}

/** The JSON Schema of `api-readiness.yaml`, for editors. @public */
export function registerJsonSchema(): Record<string, unknown> {
  return z.toJSONSchema(registerSchema, { target: 'draft-7' });
}
