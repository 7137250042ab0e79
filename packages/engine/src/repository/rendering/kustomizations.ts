import path from 'node:path/posix';
import { unique } from '../../util/json/values';
import { kustomizationIn, KustomizeJob } from './kustomizeJob';
import type { Tree } from './Tree';

/** A kustomization, with all that it reads. */
export interface Kustomization {
  base: string;
  file: string;
  job: KustomizeJob;
}

/** The folders that have a kustomization. */
export const basesIn = (tree: Tree): string[] =>
  unique(tree.under('.').map(file => path.dirname(file))).filter(folder =>
    kustomizationIn(tree, folder),
  );

export const kustomizationAt = (tree: Tree, base: string): Kustomization => ({
  base,
  file: kustomizationIn(tree, base) ?? base,
  job: new KustomizeJob(tree, { resources: [base] }),
});

/** The other folders that it includes, at any depth. */
export const includedBy = ({ base, job }: Kustomization): string[] =>
  [...job.folders].filter(folder => folder !== base);
