import { objectivesSchema } from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import { formShapeSchema } from './form';
import { entityRef, kubernetesName, text, texts, webUrl } from './values';

/** The catalog refuses a whole entity that has any other tag. */
const tag = text
  .toLowerCase()
  .max(63)
  .regex(
    /^[a-z0-9:+#]+(?:-[a-z0-9:+#]+)*$/,
    'may hold only letters, digits, ":", "+" and "#", with "-" between words',
  );

const SYSTEM = /^(?:[Ss]ystem:)?(?:[\w-]+\/)?[\w.-]+$/;

const statusField = text.regex(
  /^status(?:\.[\w-]+|\[\d+\])+$/,
  'Give a field under status, such as status.endpoint',
);

/** An entry of the register's `apis`. */
export const apiSchema = z.strictObject({
  kind: kubernetesName.describe('The kind that users request'),
  group: kubernetesName
    .optional()
    .describe(
      'Needed if the kind is ambiguous, or is a CRD that no repository defines',
    ),
  title: text
    .optional()
    .describe('The name that people see. By default, the kind in words'),
  summary: text
    .optional()
    .describe(
      'What a requester gets, in a sentence or two. By default, from the definition, its package or its README',
    ),
  tags: z
    .array(tag)
    .optional()
    .describe('Shown in the catalog and in Create, and searched'),
  links: z
    .array(
      z.strictObject({
        url: webUrl.describe('The address of a guide, a dashboard or a chat'),
        title: text.optional().describe('The text of the link'),
      }),
    )
    .optional()
    .describe('Shown on the card, in the catalog and in Create'),
  system: text
    .regex(
      SYSTEM,
      'must be the name of a system, such as "data" or "system:default/data"',
    )
    .optional()
    .describe('The catalog system that the API is part of'),
  lifecycle: text
    .optional()
    .describe(
      'The lifecycle in the catalog, such as experimental, production or deprecated',
    ),
  internal: z
    .boolean()
    .optional()
    .describe(
      "True keeps the API off the developers' list, out of their searches and out of Create. It is still judged",
    ),
  owner: entityRef
    .optional()
    .describe(
      'An entity reference, or the name of a group. It overrules CODEOWNERS',
    ),
  packages: texts
    .optional()
    .describe('Required packages, in addition to the detected ones'),
  outputs: z
    .array(
      z.union([
        statusField,
        z.strictObject({ field: statusField, label: text }),
      ]),
    )
    .max(20)
    .optional()
    .describe(
      'Status fields to show on a ready instance, such as `status.endpoint`, or each as `{ field, label }`',
    ),
  expects: texts
    .optional()
    .describe(
      'Child kinds that a healthy instance must have. Not for a plain CRD',
    ),
  unusable: text
    .optional()
    .describe('Blocks the API on every estate, with this reason'),
  graceMinutes: z
    .number()
    .nonnegative()
    .optional()
    .describe(
      'Minutes that an instance may take to become ready. By default, 30',
    ),
  objectives: objectivesSchema
    .optional()
    .describe('What the API should achieve on each estate, over 30 days'),
  form: formShapeSchema.optional(),
  controller: z
    .strictObject({
      serviceAccount: text
        .regex(/^[^/\s]+\/[^/\s]+$/, 'must be written as namespace/name')
        .optional()
        .describe(
          "The ServiceAccount of a plain CRD's controller, as namespace/name",
        ),
      verbs: texts
        .optional()
        .describe('The verbs that the controller uses on status'),
    })
    .optional(),
});

export type RegisterApi = z.infer<typeof apiSchema>;
