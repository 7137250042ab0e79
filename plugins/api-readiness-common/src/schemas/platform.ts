import { z } from 'zod';
import { setAsideApiSchema } from './api';
import { locationSchema } from './record';
import { stepSchema } from './step';

/** Why an estate or a repository cannot be read. @public */
export const sourceErrorSchema = z.object({
  message: z.string(),
  next: z.string(),
  step: stepSchema.optional(),
  detail: z.string().optional().describe('The error itself'),
  detailWithheld: z.boolean().optional(),
});
/** @public */
export type SourceError = z.infer<typeof sourceErrorSchema>;

/** Something in a file that could not be read, or that is wrong. @public */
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

/** A package version that Git asks for. @public */
export const pinSchema = locationSchema.extend({
  name: z.string(),
  kind: packageKindSchema,
  image: z.string(),
  estate: z
    .string()
    .optional()
    .describe(
      'The one estate that it is for. For an estate that is not judged, the path of its overlay or values',
    ),
  notOn: z
    .array(z.string())
    .optional()
    .describe('Estates whose overlay or values leave it out'),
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
    .describe('When it was last read; absent if never'),
  error: sourceErrorSchema.optional(),
  register: z
    .enum(['none', 'current', 'last-good', 'broken'])
    .describe(
      '`last-good`: the file has mistakes, and its last good version is in force',
    ),
});
/** @public */
export type Repository = z.infer<typeof repositorySchema>;

/** The state of what is read from Git. @public */
export const platformStatusSchema = z.object({
  repositories: z.array(repositorySchema),
  pins: z.array(pinSchema),
  problems: z.array(problemSchema),
  setAside: z.array(setAsideApiSchema).optional(),
});
/** @public */
export type PlatformStatus = z.infer<typeof platformStatusSchema>;
