import type { Change } from 'backstage-plugin-api-readiness-common/internal';
import type { RepositoryContent, SourceFile } from '../repository/types';
import { about, notChecked, type Sides } from './sides';
import { unlistedFiles } from './unlisted';

const pathsApplied = (files: SourceFile[], estate: string) =>
  new Set(
    files
      .filter(({ rendering }) =>
        rendering?.outputs.some(o => o.estate === estate && o.text !== ''),
      )
      .map(({ path }) => path),
  );

/** Objects may stay in Git and no longer be applied. Sets `notOn` if an estate's overlay drops one, and leaves out one that no kustomization lists any more. */
export function withDropped(
  { before, after }: Sides<RepositoryContent>,
  rendered: Sides<SourceFile[]>,
  names: string[],
): { content: RepositoryContent; changes: Change[] } {
  // An overlay that fails to render is already reported as a problem.
  const estates = (after.unrenderedPaths ? [] : names).map(name => ({
    name,
    was: pathsApplied(rendered.before, name),
    is: pathsApplied(rendered.after, name),
  }));

  const unlisted = unlistedFiles(rendered);

  function mark<T extends { estate?: string; notOn?: string[] }>(
    items: Sides<T[]>,
    nameOf: (item: T) => string,
    pathOf: (item: T) => string,
  ): T[] {
    const [old, current] = [items.before, items.after].map(side =>
      Map.groupBy(side, nameOf),
    );
    return items.after
      .filter(item => !unlisted.has(pathOf(item)))
      .map(item => {
        const isIn = (side: typeof old, paths: Set<string>) =>
          side.get(nameOf(item))?.some(other => paths.has(pathOf(other)));
        const left = estates
          .filter(
            ({ was, is }) =>
              is.size > 0 && isIn(old, was) && !isIn(current, is),
          )
          .map(({ name }) => name);
        return left.length > 0
          ? { ...item, notOn: [...(item.notOn ?? []), ...left] }
          : item;
      });
  }

  const both = <K extends keyof RepositoryContent>(key: K) => ({
    before: before[key],
    after: after[key],
  });
  return {
    content: {
      ...after,
      definitions: mark(
        both('definitions'),
        d => d.id,
        d => d.location.path,
      ),
      compositions: mark(
        both('compositions'),
        c => c.name,
        c => c.location.path,
      ),
      pins: mark(
        both('pins'),
        pin => pin.name,
        pin => pin.path,
      ),
    },
    changes: estates
      .filter(({ was, is }) => was.size > 0 && is.size === 0)
      .map(({ name }) =>
        notChecked(
          `The overlay of ${name} is gone or broken, or no longer includes any API or package. The estate is assumed to get the shared files.`,
          about(undefined, name),
        ),
      ),
  };
}
