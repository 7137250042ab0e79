// What is kept of a GitOps tool's objects. Helm values, substitutions and credentials are never kept.
import { deliveryStateSchema } from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import { groupKindSchema } from './kinds';

const linkSchema = groupKindSchema.extend({
  namespace: z.string().optional(),
  name: z.string(),
});
export type Link = z.infer<typeof linkSchema>;

export const markSchema = linkSchema.extend({
  /** True if it comes from a label that other tools also set. */
  isAmbiguous: z.boolean().optional(),
});
/** The object that a tracking label or annotation names. */
export type Mark = z.infer<typeof markSchema>;

const fileFilterSchema = z.object({
  /** True if subfolders are not read. */
  isFlat: z.boolean().optional(),
  include: z.string().optional(),
  exclude: z.string().optional(),
});
/** Which files of a folder are applied. @public */
export type FileFilter = z.infer<typeof fileFilterSchema>;

export const delivererSchema = z.object({
  /** The object's own state, regardless of its source and dependencies. */
  state: deliveryStateSchema,
  message: z.string().optional(),
  since: z.string().optional(),
  /** The revision last applied or, for a source, last fetched. */
  revision: z.string().optional(),
  /** For a source: when it fetched or built that revision. */
  builtAt: z.string().optional(),
  /** True for a chart from Git or a bucket that is built again only when its version changes. */
  needsNewVersion: z.boolean().optional(),
  /** The tag, commit or version that the object is pinned to. */
  fixedAt: z.string().optional(),
  /** The folders that it applies, or the repository that it fetches. Without `url`, a folder is in its source. */
  origins: z
    .array(
      z.object({
        url: z.string().optional(),
        path: z.string().optional(),
        filter: fileFilterSchema.optional(),
        /** True if the path is in an artifact, such as an OCI image, whose Git repository is not known. */
        isArtifact: z.boolean().optional(),
      }),
    )
    .optional(),
  source: linkSchema.optional(),
  /** True if `revision` equals the source's revision once the object has caught up. */
  mirrorsSource: z.boolean().optional(),
  dependsOn: z.array(linkSchema).optional(),
  /** True if the object's own spec can change what it applies, as Helm values do. */
  hasValues: z.boolean().optional(),
  /** True unless it names the cluster that holds it as its destination. */
  isRemote: z.boolean().optional(),
  /** The name or server URL of its destination, if it is remote and gives one. */
  destination: z.string().optional(),
  /** True if it never deletes an object that was removed from Git. */
  keepsRemoved: z.boolean().optional(),
  /** The objects that it reports as removed from Git, and has not deleted. A protected one refuses pruning. */
  unpruned: z
    .array(linkSchema.extend({ isProtected: z.boolean().optional() }))
    .optional(),
  /** The object that generated it, and may decide when it syncs. */
  generator: linkSchema.optional(),
  /** True if its generator started its last sync. */
  isRolledOut: z.boolean().optional(),
  /** For a generator: the objects that it syncs in turn, and the one that each waits for. */
  turns: z
    .array(
      z.object({
        name: z.string(),
        after: z.string().optional(),
        since: z.string().optional(),
      }),
    )
    .optional(),
  /** The keys of the packages and definitions in its inventory. Absent if it lists no objects. */
  inventory: z.array(z.string()).optional(),
  /** The inventory's keys that the tool reports as in sync. */
  inSync: z.array(z.string()).optional(),
});
export type Deliverer = z.infer<typeof delivererSchema>;
