import { unique } from '../../util/json/values';
import type { SourceFile } from '../types';
import { Charts } from './charts';
import { EstateFolders } from './EstateFolders';
import type { EstateOverlay } from './estateNames';
import { Survey } from './gitops/Survey';
import { Overlays } from './overlays';
import { Results } from './Results';
import { Runner, type RunnerOptions } from './Runner';
import { resolve, Tree } from './Tree';

export interface RenderOptions extends RunnerOptions {
  /** For estates whose overlay or values file is not named after them. */
  overlays?: EstateOverlay[];
}

/** The link to the repository's root, from the link to one of its files. */
function rootUrlOf({ path, url }: Pick<SourceFile, 'path' | 'url'>) {
  return url?.split('/').slice(0, -path.split('/').length).join('/');
}

/**
 * Returns the files with their output from Kustomize and Helm, for `readRepository`.
 * What cannot be rendered is left as it is written, with a problem.
 */
export async function renderRepository(
  files: SourceFile[],
  estateNames: string[],
  options: RenderOptions = {},
): Promise<SourceFile[]> {
  const tree = new Tree(files);
  const given = (options.overlays ?? []).map(({ estate, path }) => ({
    estate,
    path: resolve('.', path),
  }));
  const lost = given.filter(
    ({ path }) => !tree.has(path) && !tree.isFolder(path),
  );
  const estates = {
    names: unique([...estateNames, ...given.map(({ estate }) => estate)]),
    overlays: given.filter(overlay => !lost.includes(overlay)),
  };
  const runner = new Runner(options);
  const results = new Results();
  const folders = new EstateFolders(tree, estates);
  const carrier = files.find(file => 'bytes' in file) ?? { path: '' };
  const url = rootUrlOf(carrier);
  const survey = new Survey(tree, url);
  const reaches = await new Overlays(
    tree,
    folders,
    survey,
    runner,
    results,
  ).render();
  await new Charts(tree, estates, runner, results).render();
  const complete = estates.names.filter(name => reaches.isComplete(name));
  for (const file of complete.length > 0 ? tree.under('.') : [])
    if (!reaches.isApplied(file) && tree.isOurs(file))
      results.of(file).unappliedOn = complete;
  for (const estate of complete) {
    for (const file of reaches.leftOutOf(estate))
      if (tree.isOurs(file)) results.leaveOut(estate, file);
    // The answer is about the whole repository. It travels with one file, as a chart's problem does.
    (results.of(carrier.path).applied ??= []).push({
      ...reaches.foldersOf(estate),
      url,
    });
  }
  return [
    ...results.attachTo(files),
    ...lost.map(({ estate, path }) => ({
      path,
      refusal: `This is set as the overlay of ${estate}, but it is missing or excluded.`,
    })),
  ];
}
