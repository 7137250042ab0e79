// The files that a shared kustomization stops listing. They stay in Git, and a GitOps tool prunes their objects.
import path from 'node:path/posix';
import { HOLDS_ESTATES, isForTests } from '../repository/rendering/estateNames';
import {
  kustomizationIn,
  KustomizeJob,
} from '../repository/rendering/kustomizeJob';
import { Tree } from '../repository/rendering/Tree';
import type { SourceFile } from '../repository/types';
import { unique } from '../util/json/values';
import type { Sides } from './sides';

/** Each kustomization outside the estates' folders, with all that it reads. */
function sharedJobs(files: SourceFile[]): Map<string, KustomizeJob> {
  const tree = new Tree(files);
  const folders = unique(files.map(file => path.dirname(file.path))).filter(
    folder =>
      kustomizationIn(tree, folder) &&
      !isForTests(`${folder}/`) &&
      !folder.split('/').some(name => HOLDS_ESTATES.test(name)),
  );
  return new Map(
    folders.map(folder => [
      folder,
      new KustomizeJob(tree, { resources: [folder] }),
    ]),
  );
}

export function unlistedFiles(files: Sides<SourceFile[]>): Set<string> {
  const [was, is] = [sharedJobs(files.before), sharedJobs(files.after)];
  const included = new Set(
    [...was].flatMap(([base, job]) =>
      [...job.folders].filter(folder => folder !== base),
    ),
  );
  // One that was only included by another does not count once that one drops it.
  const roots = [...is].filter(([folder]) => !included.has(folder));
  if (roots.some(([folder, job]) => job.refusal && !was.get(folder)?.refusal))
    return new Set();

  const applied = new Set([
    ...roots.flatMap(([, job]) => [...job.resources]),
    ...files.after.flatMap(file =>
      file.rendering?.outputs.some(({ estate, text }) => estate && text !== '')
        ? file.path
        : [],
    ),
  ]);
  const listed = roots.flatMap(([folder]) => [
    ...(was.get(folder)?.resources ?? []),
  ]);
  return new Set(listed.filter(file => !applied.has(file)));
}
