import { z } from 'zod';
import { packageKindSchema, sourceErrorSchema } from './platform';
import { gitProviderSchema } from './request';
import { verdictSchema } from './verdict';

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
  packages: z.array(estatePackageSchema),
  apis: z.array(
    z.object({
      id: z.string(),
      kind: z.string(),
      verdict: verdictSchema,
      reason: z.string(),
    }),
  ),
});
/** @public */
export type Estate = z.infer<typeof estateSchema>;
