import { z } from 'zod';
import { deliverySchema } from './delivery';
import { apiLabelSchema } from './label';
import { packageKindSchema, sourceErrorSchema } from './platform';
import { gitProviderSchema } from './request';
import { verdictSchema } from './verdict';

/** A commit that changed a pin. @public */
export const pinChangeSchema = z.object({
  subject: z.string(),
  image: z.string().describe('The image that the commit pinned'),
  commit: z.string().optional().describe('Absent if it is not committed yet'),
  date: z.string().optional(),
  mergedAt: z
    .string()
    .optional()
    .describe('When the commit was merged into the branch'),
  url: z.string().optional(),
});
/** @public */
export type PinChange = z.infer<typeof pinChangeSchema>;

/** @public */
export const estatePackageSchema = z.object({
  name: z.string(),
  installedAs: z
    .string()
    .optional()
    .describe(
      "The package's name on the estate, if it differs from its name in Git",
    ),
  kind: packageKindSchema,
  pinned: z.string().nullable(),
  embeddedIn: z
    .string()
    .optional()
    .describe('The project that builds this function, which then needs no pin'),
  running: z.string().nullable().describe("The active revision's image"),
  requested: z
    .string()
    .optional()
    .describe("The image in the package's spec, if it is not the running one"),
  healthy: z.boolean().optional(),
  state: z.enum(['current', 'drifted', 'unverifiable', 'missing']),
  behind: z
    .array(pinChangeSchema)
    .optional()
    .describe(
      'For a drifted package: the pin changes that the estate does not run yet, newest first',
    ),
  behindUnknown: z
    .string()
    .optional()
    .describe('Why a drifted package has no `behind`'),
  mergedAt: z
    .string()
    .optional()
    .describe(
      'When the pinned version was merged, if the Git history is available',
    ),
  runningSince: z
    .string()
    .optional()
    .describe('When the active revision started running'),
  delivery: deliverySchema
    .optional()
    .describe(
      'The GitOps object that applies the package. Only while the package differs from its pin',
    ),
});
/** @public */
export type EstatePackage = z.infer<typeof estatePackageSchema>;

/** One Kubernetes control plane. @public */
export const estateSchema = z.object({
  name: z.string(),
  source: z.enum(['live', 'snapshot']),
  observedAt: z
    .string()
    .optional()
    .describe('When the estate was last read. Absent if it never was'),
  error: sourceErrorSchema
    .optional()
    .describe('Why the estate cannot be read now'),
  requestsGoTo: gitProviderSchema
    .optional()
    .describe('The Git host that receives pull requests for this estate'),
  requestsRepository: z
    .object({
      url: z.string(),
      needsUserToken: z
        .boolean()
        .describe("Pull requests are opened only with the user's own token"),
    })
    .optional()
    .describe('The repository that receives pull requests for this estate'),
  packages: z.array(estatePackageSchema),
  apis: z.array(
    z.object({
      id: z.string(),
      kind: z.string(),
      label: apiLabelSchema,
      verdict: verdictSchema,
      reason: z.string(),
    }),
  ),
});
/** @public */
export type Estate = z.infer<typeof estateSchema>;
