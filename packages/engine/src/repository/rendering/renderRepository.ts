import { unique } from '../../util/json/values';
import type { SourceFile } from '../types';
import { Charts } from './charts';
import type { EstateOverlay } from './estateNames';
import { Overlays } from './overlays';
import { Results } from './Results';
import { Runner, type RunnerOptions } from './Runner';
import { resolve, Tree } from './Tree';

export interface RenderOptions extends RunnerOptions {
  /** For estates whose overlay or values file is not named after them. */
  overlays?: EstateOverlay[];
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
  await new Overlays(tree, estates, runner, results).render();
  await new Charts(tree, estates, runner, results).render();
  return [
    ...results.attachTo(files),
    ...lost.map(({ estate, path }) => ({
      path,
      refusal: `This is set as the overlay of ${estate}, but it is missing or excluded.`,
    })),
  ];
}
