import { effectSchema } from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import { checkCondition, checkFieldCondition } from '../../util/cel/compile';
import { datesIn } from '../../util/strings/dates';
import {
  isDigestOrRange,
  isDigestOrTag,
  type FixOrder,
} from '../../model/images';
import { apiSchema, type RegisterApi } from './apiEntry';
import { entityRef, kubernetesName, text, texts, webUrl } from './values';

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

const entry = {
  id: text.describe('Unique within its list'),
  title: text.describe(
    "One sentence. A defect's title becomes the verdict's reason",
  ),
  apis: texts.min(1).describe('Kinds, as Kind or Kind.group'),
  record: text
    .optional()
    .describe('The id or path of the related task or decision'),
  date: date.optional().describe('Shown on the card'),
  reviewEveryDays: z
    .int()
    .positive()
    .max(36_500)
    .optional()
    .describe('How many days a review stays valid'),
};

const defectSchema = z.strictObject({
  ...entry,
  vendor: text.optional().describe('The service at fault. Shown on the card'),
  evidence: anyCase(z.enum(['observed', 'inferred']))
    .optional()
    .describe(
      'Whether the defect was seen. An inferred one stays in the review queue',
    ),
  upstream: z
    .strictObject({
      status: anyCase(z.enum(['filed', 'not-filed', 'wont-file'])).describe(
        'Whether the vendor has been told',
      ),
      url: webUrl.optional().describe("The vendor's ticket"),
    })
    .optional(),
  explanation: text
    .optional()
    .describe("Shown above the vendor's error message"),
  effect: anyCase(effectSchema).describe('What the defect does to the verdict'),
  signature: text
    .optional()
    .describe(
      'Text that identifies the error. Case and spacing are ignored, and " … " stands for any text',
    ),
  when: condition
    .optional()
    .describe(
      'CEL over the request, as self. The defect applies only to matching requests. An absent field makes it false',
    ),
  estates: texts
    .min(1)
    .optional()
    .describe('The estates that the defect applies to. By default, all'),
  until: date
    .optional()
    .describe('The last day that the defect applies, in UTC'),
  fixedIn: z
    .strictObject({
      package: text.describe(
        'The package with the fix. Give exactly one of since, versions and affected',
      ),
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
          'The first version with the fix. Versions that Git first pinned later count as fixed too',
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
  rule: text
    .optional()
    .describe('The platform rule that this is an exception to'),
  summary: text.optional().describe('What the exception means for a requester'),
  status: anyCase(z.enum(['temporary', 'permanent']))
    .optional()
    .describe('Whether the exception is meant to end'),
  because: text
    .optional()
    .describe('The id of the defect that makes the exception necessary'),
  rejected: texts.optional().describe('The options that were turned down'),
  exposes: z
    .strictObject({ group: z.string(), resource: text })
    .optional()
    .describe('The resource that now holds a credential'),
  revisit: text.optional().describe('When the decision should be reconsidered'),
});

const proofSchema = z
  .strictObject({ record: text, criterion: z.int().positive(), api: text })
  .describe(
    "A record's criterion that is met by a healthy instance of the API",
  );

const linkSchema = z
  .strictObject({
    record: text,
    api: text,
    linked: z.boolean().optional().describe('False removes the link'),
  })
  .describe('Links a record to an API, or removes a guessed link');

const cautionSchema = z
  .strictObject({
    record: text,
    quote: text
      .optional()
      .describe(
        "Any part of the caution's sentence. By default, all of the record's cautions, including later ones",
      ),
    settled: z
      .boolean()
      .describe('True removes the caution from the card. False confirms it'),
  })
  .describe('Removes or confirms a caution in a record');

const healthSchema = z
  .strictObject({
    apiVersion: text
      .regex(
        /^(?:[a-z0-9][a-z0-9.-]*\/)?v\d\w*$/,
        'must be written as group/version',
      )
      .describe('The rule applies to every version of the group'),
    kind: kubernetesName,
    current: fieldCondition.describe(
      "CEL over the object's top-level fields, true when it is healthy",
    ),
    failed: fieldCondition
      .optional()
      .describe('True when the object has failed'),
    inProgress: fieldCondition
      .optional()
      .describe('True while the object is provisioning. Evaluated first'),
  })
  .refine(
    ({ apiVersion, kind }) => apiVersion !== 'v1' || kind !== 'Secret',
    'cannot be for Secrets, which are never read',
  );

export const registerSchema = z
  .strictObject({
    version: z.literal(1).optional().describe('The version of the format'),
    apis: z.array(apiSchema).nullish().describe('Settings for individual APIs'),
    defects: z
      .array(defectSchema)
      .nullish()
      .describe('Known faults that affect APIs'),
    narrowings: z
      .array(narrowingSchema)
      .nullish()
      .describe("Accepted exceptions to the platform's rules"),
    proofs: z.array(proofSchema).nullish(),
    links: z.array(linkSchema).nullish(),
    cautions: z.array(cautionSchema).nullish(),
    health: z
      .array(healthSchema)
      .nullish()
      .describe('CEL health rules for kinds whose status is not understood'),
    setAside: texts
      .nullish()
      .describe(
        'Kinds, or whole groups, that are not offered as APIs. It overrules every other entry',
      ),
    owners: z
      .record(z.string(), entityRef)
      .nullish()
      .describe(
        'The entity that a name in CODEOWNERS stands for, such as "@acme/platform": group:default/infra',
      ),
  })
  .meta({ title: 'API Readiness register' });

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
