import path from 'node:path';
import { isManifest } from '../files';
import type { RepositoryContent } from '../types';
import type { Places } from './places';

/**
 * Leaves out what is archived. It is not set aside, where a register could bring it back: moving a file to an
 * archive must count as removing it.
 */
export function withoutArchives(
  content: RepositoryContent,
  places: Places,
): RepositoryContent {
  // The folder of an API that is itself called Archive.
  const namesakes = new Set(
    content.definitions
      .filter(({ kind }) => /^X?Archive$/.test(kind))
      .map(({ location }) => `${path.posix.dirname(location.path)}/`),
  );
  function isLive(file: { path: string }): boolean {
    const folder = places.archive(file.path);
    return !folder || namesakes.has(folder);
  }
  return {
    ...content,
    definitions: content.definitions.filter(({ location }) => isLive(location)),
    compositions: content.compositions.filter(({ location }) =>
      isLive(location),
    ),
    pins: content.pins.filter(isLive),
    problems: content.problems.filter(
      problem => !isManifest(problem.path) || isLive(problem),
    ),
  };
}
