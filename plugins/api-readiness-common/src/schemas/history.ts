import { z } from 'zod';
import { apiLabelSchema } from './label';
import { setupChangeSchema } from './setupChange';
import { verdictSchema } from './verdict';

/** @public */
export const runningPackageSchema = z.object({
  name: z.string(),
  image: z.string(),
});
/** @public */
export type RunningPackage = z.infer<typeof runningPackageSchema>;

/** A period in which an API's verdict, its cause and its package versions stayed the same on one estate. @public */
export const spanSchema = z.object({
  api: z.string(),
  estate: z.string(),
  from: z.string(),
  until: z.string().optional().describe('Absent for the current span'),
  verdict: verdictSchema,
  reason: z.string().describe("The verdict's reason at the start of the span"),
  packages: z
    .array(runningPackageSchema)
    .describe('The running packages that the API needs'),
  packageChanges: z
    .array(
      z.object({
        name: z.string(),
        from: z.string(),
        to: z.string(),
      }),
    )
    .describe('Package changes since the previous span'),
});
/** @public */
export type Span = z.infer<typeof spanSchema>;

/** The recent history of one API on one estate. @public */
export const laneSchema = z.object({
  api: z.string(),
  estate: z.string(),
  spans: z
    .array(
      spanSchema.pick({ from: true, until: true, verdict: true, reason: true }),
    )
    .describe('Newest first'),
  hasEarlierSpans: z.boolean().describe('The limit left out earlier spans'),
  changes: z.array(setupChangeSchema).describe('Newest first'),
  hasEarlierChanges: z.boolean(),
});
/** @public */
export type Lane = z.infer<typeof laneSchema>;

/** One error of one object. It is kept after the object is gone. @public */
export const failureSchema = z.object({
  id: z.string(),
  api: z.string(),
  label: apiLabelSchema,
  estate: z.string(),
  namespace: z.string().optional(),
  name: z.string().describe("The request's name"),
  place: z
    .array(z.object({ kind: z.string(), name: z.string().optional() }))
    .describe('The path from the request down to the object that failed'),
  summary: z.string(),
  message: z
    .string()
    .optional()
    .describe('The error as first seen, with secrets redacted'),
  latestMessage: z
    .string()
    .optional()
    .describe(
      'The error as last seen, if an address, id or time in it has changed',
    ),
  warnings: z.array(z.object({ reason: z.string(), message: z.string() })),
  since: z
    .string()
    .optional()
    .describe("When the error began, according to the object's status"),
  firstSeen: z.string(),
  lastSeen: z.string(),
  ongoing: z
    .boolean()
    .describe('The error was still present when the estate was last read'),
  unknownSince: z
    .string()
    .optional()
    .describe('Set for an ongoing failure whose estate cannot be read now'),
  packages: z
    .array(runningPackageSchema)
    .describe('The running packages when the failure was first seen'),
  laterPackages: z
    .array(runningPackageSchema)
    .optional()
    .describe(
      'The running packages when the failure was last seen, if they differ',
    ),
  defects: z
    .array(z.string())
    .describe('Defects whose signature matches the error'),
  pinnedBy: z
    .string()
    .optional()
    .describe('The user who pinned the failure, so that it is never deleted'),
});
/** @public */
export type Failure = z.infer<typeof failureSchema>;

/** A failure for sharing outside the portal, with identifiers masked. @public */
export const failureExportSchema = z.object({
  markdown: z.string().describe('A report to paste into a ticket'),
  draftDefect: z.string().describe("YAML for the register's `defects`"),
  mayPin: z.boolean(),
});
/** @public */
export type FailureExport = z.infer<typeof failureExportSchema>;

/** @public */
export const pinInputSchema = z.strictObject({ pinned: z.boolean() });
