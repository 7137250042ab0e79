// What is kept of a GitOps tool's objects. Helm values, substitutions and credentials have no place here.
import { deliveryStateSchema } from 'backstage-plugin-api-readiness-common/internal';
import { z } from 'zod';
import { groupKindSchema } from './kinds';

const linkSchema = groupKindSchema.extend({
  namespace: z.string().optional(),
  name: z.string(),
});
export type Link = z.infer<typeof linkSchema>;

export const markSchema = linkSchema.extend({
  /** From a label that other tools set too. */
  isAmbiguous: z.boolean().optional(),
});
/** The object that a tracking label or annotation names. */
export type Mark = z.infer<typeof markSchema>;

export const delivererSchema = z.object({
  /** Its own, whatever its source and dependencies are doing. */
  state: deliveryStateSchema,
  message: z.string().optional(),
  since: z.string().optional(),
  /** What it last applied or, of a source, fetched. */
  revision: z.string().optional(),
  /** The tag, commit or version that it does not move on from. */
  fixedAt: z.string().optional(),
  /** The folders that it applies, or the repository that it fetches. Without `url`, a folder is in its source. */
  origins: z
    .array(
      z.object({ url: z.string().optional(), path: z.string().optional() }),
    )
    .optional(),
  source: linkSchema.optional(),
  /** Its `revision` becomes its source's once it has caught up. */
  mirrorsSource: z.boolean().optional(),
  dependsOn: z.array(linkSchema).optional(),
  /** What it applies may be set in its own spec, as Helm values are. */
  hasValues: z.boolean().optional(),
  /** It applies to another cluster than the one that it is on. */
  isRemote: z.boolean().optional(),
  /** The keys of the packages and definitions that it lists as its own. Absent if it lists no object at all. */
  inventory: z.array(z.string()).optional(),
  /** Those of them that it has found to be as its source has them. */
  inSync: z.array(z.string()).optional(),
});
export type Deliverer = z.infer<typeof delivererSchema>;
