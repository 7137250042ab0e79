import { z } from 'zod';
import { setAsideApiSchema } from './api';
import { locationSchema } from './record';
import { stepSchema } from './step';

/** Why an estate or a repository cannot be read. @public */
export const sourceErrorSchema = z.object({
  message: z.string(),
  next: z.string(),
  step: stepSchema.optional(),
  detail: z.string().optional().describe('The underlying error'),
  detailWithheld: z.boolean().optional(),
});
/** @public */
export type SourceError = z.infer<typeof sourceErrorSchema>;

/** An error in a file, or a file that could not be read. @public */
export const problemSchema = locationSchema.extend({
  line: z.number().optional(),
  message: z.string(),
});
/** @public */
export type Problem = z.infer<typeof problemSchema>;

/** @public */
export const packageKindSchema = z.enum([
  'Function',
  'Provider',
  'Configuration',
]);
/** @public */
export type PackageKind = z.infer<typeof packageKindSchema>;

/** A package version that is pinned in Git. @public */
export const pinSchema = locationSchema.extend({
  name: z.string(),
  kind: packageKindSchema,
  image: z
    .string()
    .describe(
      "A dependency's image may have a range, such as `>=v2.0.0`, in place of a tag",
    ),
  dependencyOf: z
    .string()
    .optional()
    .describe('The package or project whose `dependsOn` this is'),
  estate: z
    .string()
    .optional()
    .describe(
      "Set if the pin is for one estate: the estate's name, or the path of its overlay or values file if that estate is not configured",
    ),
  notOn: z
    .array(z.string())
    .optional()
    .describe('Estates whose overlay or values leave the package out'),
  unappliedOn: z
    .array(z.string())
    .optional()
    .describe(
      'Estates whose Flux or Argo CD objects do not apply this pin. It counts there only if the package runs',
    ),
});
/** @public */
export type Pin = z.infer<typeof pinSchema>;

/** @public */
export const repositorySchema = z.object({
  name: z.string(),
  type: z.enum(['files', 'issues']),
  readAt: z
    .string()
    .optional()
    .describe('When the repository was last read. Absent if it never was'),
  error: sourceErrorSchema.optional(),
  register: z
    .enum(['none', 'current', 'last-good', 'broken'])
    .describe(
      '`last-good`: the register has errors, so its last valid version is used',
    ),
});
/** @public */
export type Repository = z.infer<typeof repositorySchema>;

/** The status of the platform's repositories, and what was read from them. @public */
export const platformStatusSchema = z.object({
  repositories: z.array(repositorySchema),
  pins: z.array(pinSchema),
  problems: z.array(problemSchema),
  setAside: z.array(setAsideApiSchema).optional(),
});
/** @public */
export type PlatformStatus = z.infer<typeof platformStatusSchema>;
