import { z } from 'zod';
import { apiLabelSchema } from './label';
import { verdictSchema } from './verdict';

/** @public */
export const runningPackageSchema = z.object({
  name: z.string(),
  image: z.string(),
});
/** @public */
export type RunningPackage = z.infer<typeof runningPackageSchema>;

/** A stretch of time in which an API kept one verdict, for one cause, on the same packages, on one estate. @public */
export const spanSchema = z.object({
  api: z.string(),
  estate: z.string(),
  from: z.string(),
  until: z.string().optional().describe('Absent while it lasts'),
  verdict: verdictSchema,
  reason: z.string().describe('As it was at the start'),
  packages: z.array(runningPackageSchema).describe('Those that the API needs'),
  packageChanges: z
    .array(
      z.object({
        name: z.string(),
        from: z.string(),
        to: z.string(),
      }),
    )
    .describe('How they differ from the span before'),
});
/** @public */
export type Span = z.infer<typeof spanSchema>;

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
    .describe('From the request down to the object that failed'),
  summary: z.string(),
  message: z
    .string()
    .optional()
    .describe('Verbatim as first seen, but for redacted secrets'),
  latestMessage: z
    .string()
    .optional()
    .describe('As last seen, if an address, an id or a time in it differs'),
  warnings: z.array(z.object({ reason: z.string(), message: z.string() })),
  since: z
    .string()
    .optional()
    .describe("When it began, by the object's own account"),
  firstSeen: z.string(),
  lastSeen: z.string(),
  ongoing: z.boolean().describe('It was there when its estate was last read'),
  unknownSince: z
    .string()
    .optional()
    .describe('For an ongoing one whose estate cannot be read now'),
  packages: z
    .array(runningPackageSchema)
    .describe('What ran when it was first seen'),
  laterPackages: z
    .array(runningPackageSchema)
    .optional()
    .describe('What ran when it was last seen, if that differs'),
  defects: z.array(z.string()).describe('Defects whose signature is in it'),
  pinnedBy: z.string().optional().describe('Who had it kept for good'),
});
/** @public */
export type Failure = z.infer<typeof failureSchema>;

/** A failure as it may leave the portal, with identifiers masked. @public */
export const failureExportSchema = z.object({
  markdown: z.string().describe('For a ticket'),
  draftDefect: z.string().describe("YAML for the register's `defects`"),
  mayPin: z.boolean(),
});
/** @public */
export type FailureExport = z.infer<typeof failureExportSchema>;

/** @public */
export const pinInputSchema = z.strictObject({ pinned: z.boolean() });
