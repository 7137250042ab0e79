import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import {
  addResource,
  KUSTOMIZATION_NAMES,
  removeResource,
  resourceChanges,
  YamlEditError,
} from 'api-readiness-engine';
import type { FileMerger } from '../hosts/ProposalBranch';

/** Merges a kustomization by replaying the portal's additions to and removals from `resources` on the base's version. */
export const mergeKustomization: FileMerger = ({
  path,
  parent,
  ours,
  theirs,
}) => {
  if (
    !ours ||
    !isUtf8(theirs) ||
    !KUSTOMIZATION_NAMES.includes(posix.basename(path))
  )
    return undefined;
  const { added, removed } = resourceChanges(
    parent?.toString() ?? '',
    ours.toString(),
  );
  try {
    return removed.reduce(
      removeResource,
      added.reduce(addResource, theirs.toString()),
    );
  } catch (error) {
    if (error instanceof YamlEditError) return undefined;
    throw error;
  }
};
