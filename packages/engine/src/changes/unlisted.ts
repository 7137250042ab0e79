// The files that a shared kustomization stops listing. They stay in Git, and a GitOps tool prunes their objects.
import { HOLDS_ESTATES, isForTests } from '../repository/rendering/estateNames';
import {
  basesIn,
  includedBy,
  kustomizationAt,
  type Kustomization,
} from '../repository/rendering/kustomizations';
import { Tree } from '../repository/rendering/Tree';
import type { SourceFile } from '../repository/types';
import type { Sides } from './sides';

/** By its folder, each kustomization outside the estates' folders. */
function sharedIn(files: SourceFile[]): Map<string, Kustomization> {
  const tree = new Tree(files);
  const bases = basesIn(tree).filter(
    base =>
      !isForTests(`${base}/`) &&
      !base.split('/').some(name => HOLDS_ESTATES.test(name)),
  );
  return new Map(bases.map(base => [base, kustomizationAt(tree, base)]));
}

export function unlistedFiles(files: Sides<SourceFile[]>): Set<string> {
  const [was, is] = [sharedIn(files.before), sharedIn(files.after)];
  const included = new Set([...was.values()].flatMap(includedBy));
  // One that was only included by another does not count once that one drops it.
  const roots = [...is.values()].filter(({ base }) => !included.has(base));
  if (roots.some(({ base, job }) => job.refusal && !was.get(base)?.job.refusal))
    return new Set();

  const applied = new Set([
    ...roots.flatMap(({ job }) => [...job.resources]),
    ...files.after.flatMap(file =>
      file.rendering?.outputs.some(({ estate, text }) => estate && text !== '')
        ? file.path
        : [],
    ),
  ]);
  const listed = roots.flatMap(({ base }) => [
    ...(was.get(base)?.job.resources ?? []),
  ]);
  return new Set(listed.filter(file => !applied.has(file)));
}
