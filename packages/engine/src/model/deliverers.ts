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

export const delivererSchema = z.object({
  /** The object's own state, regardless of its source and dependencies. */
  state: deliveryStateSchema,
  message: z.string().optional(),
  since: z.string().optional(),
  /** The revision last applied or, for a source, last fetched. */
  revision: z.string().optional(),
  /** The tag, commit or version that the object is pinned to. */
  fixedAt: z.string().optional(),
  /** The folders that it applies, or the repository that it fetches. Without `url`, a folder is in its source. */
  origins: z
    .array(
      z.object({ url: z.string().optional(), path: z.string().optional() }),
    )
    .optional(),
  source: linkSchema.optional(),
  /** True if `revision` equals the source's revision once the object has caught up. */
  mirrorsSource: z.boolean().optional(),
  dependsOn: z.array(linkSchema).optional(),
  /** True if the object's own spec can change what it applies, as Helm values do. */
  hasValues: z.boolean().optional(),
  /** True if it applies to another cluster. */
  isRemote: z.boolean().optional(),
  /** The keys of the packages and definitions in its inventory. Absent if it lists no objects. */
  inventory: z.array(z.string()).optional(),
  /** The inventory's keys that the tool reports as in sync. */
  inSync: z.array(z.string()).optional(),
});
export type Deliverer = z.infer<typeof delivererSchema>;
