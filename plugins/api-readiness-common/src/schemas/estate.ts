import { z } from 'zod';
import { deliverySchema } from './delivery';
import { apiLabelSchema } from './label';
import { packageKindSchema, sourceErrorSchema } from './platform';
import { gitProviderSchema } from './request';
import { verdictSchema } from './verdict';

/** A commit that changed a pin. @public */
export const pinChangeSchema = z.object({
  subject: z.string(),
  image: z.string().describe('What it pinned'),
  commit: z.string().optional().describe('Absent if it is not committed yet'),
  date: z.string().optional(),
  mergedAt: z.string().optional().describe('When it reached the branch'),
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
    .describe('Its name on the estate, where that is not its name in Git'),
  kind: packageKindSchema,
  pinned: z.string().nullable(),
  running: z.string().nullable().describe("The active revision's image"),
  requested: z
    .string()
    .optional()
    .describe('What the estate asks for, when that does not run'),
  healthy: z.boolean().optional(),
  state: z.enum(['current', 'drifted', 'unverifiable', 'missing']),
  behind: z
    .array(pinChangeSchema)
    .optional()
    .describe(
      'The changes to its pin that a drifted estate lacks, newest first',
    ),
  behindUnknown: z
    .string()
    .optional()
    .describe('Why a drifted package has no `behind`'),
  mergedAt: z
    .string()
    .optional()
    .describe('When its pin got this version, if the history is known'),
  runningSince: z
    .string()
    .optional()
    .describe('Since when the active revision has run'),
  delivery: deliverySchema
    .optional()
    .describe('The GitOps object that applies it, while it is not as pinned'),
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
    .describe('When it was last read; absent if never'),
  error: sourceErrorSchema.optional().describe('Why it cannot be read now'),
  requestsGoTo: gitProviderSchema
    .optional()
    .describe('The kind of Git host that gets its pull requests'),
  requestsRepository: z
    .object({
      url: z.string(),
      needsUserToken: z
        .boolean()
        .describe("Pull requests are opened only with the user's own token"),
    })
    .optional()
    .describe('The repository that gets its pull requests'),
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
