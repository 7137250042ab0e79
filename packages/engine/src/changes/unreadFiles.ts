import path from 'node:path';
import {
  nextStep,
  type Change,
  type Problem,
} from 'backstage-plugin-api-readiness-common/internal';
import { isMarkdown } from '../repository/files';
import type { RepositoryContent } from '../repository/types';
import { about, AUTHOR, notChecked, type Sides } from './sides';

/** Problems that the change adds. They are matched by message, because a file may have moved or been reformatted. */
function newProblems({ before, after }: Sides<RepositoryContent>): Problem[] {
  const known = Map.groupBy(before.problems, ({ message }) => message);
  const stayed = (problem: Problem) =>
    before.problems.some(old => old.path === problem.path);
  return [
    ...after.problems.filter(stayed),
    ...after.problems.filter(problem => !stayed(problem)),
  ].filter(problem => !known.get(problem.message)?.pop());
}

/**
 * Tells a file that can no longer be read from one that is removed. What it declared is carried over
 * into `content`, so that the rest of the change is still compared.
 *
 * @param edited - The files whose content is new.
 */
export function withUnreadFiles(
  sides: Sides<RepositoryContent>,
  edited: string[],
): { content: RepositoryContent; changes: Change[] } {
  const { before, after } = sides;
  const problems = after.problems.filter(({ path: file }) => !isMarkdown(file));
  const added = newProblems(sides).filter(item => problems.includes(item));
  const files = new Set(added.map(problem => problem.path));
  const kinds = after.unreadKinds.filter(
    kind => files.size > 0 && !before.unreadKinds.includes(kind),
  );
  const stoppedRendering =
    files.size > 0 && !!after.unrenderedPaths && !before.unrenderedPaths;
  const isUnread = (file: string, kind: string, estate?: string) =>
    files.has(file) ||
    kinds.includes(kind) ||
    (stoppedRendering && !!estate) ||
    (files.size > 0 && !!after.unrenderedPaths?.includes(file));

  const definitions = before.definitions.filter(
    ({ id, kind, location, estate }) =>
      isUnread(location.path, kind, estate) &&
      !after.definitions.some(d => d.id === id && d.estate === estate),
  );
  const compositions = before.compositions.filter(
    ({ name, composite, location, estate }) =>
      isUnread(location.path, composite.kind, estate) &&
      !after.compositions.some(c => c.name === name && c.estate === estate),
  );
  const kept = new Set(
    after.pins.map(pin => `${pin.name} ${pin.estate} ${pin.dependencyOf}`),
  );
  const pins = before.pins.filter(
    ({ name, kind, path: file, estate, dependencyOf }) =>
      isUnread(file, kind, estate) &&
      !kept.has(`${name} ${estate} ${dependencyOf}`),
  );
  const isLoss =
    stoppedRendering ||
    kinds.length + definitions.length + compositions.length + pins.length > 0;

  const describe = ({ path: file, line, message }: Problem) =>
    `${file}${line ? `:${line}` : ''}: ${message}`;
  const hidesAnEdit = ({ path: file }: Problem) =>
    edited.includes(file) ||
    (!!after.unrenderedPaths &&
      edited.some(
        other =>
          !isMarkdown(other) &&
          !path.posix
            .relative(path.posix.dirname(file), other)
            .startsWith('..'),
      ));
  const changes = problems.flatMap((problem): Change[] => {
    if (isLoss && added.includes(problem))
      return [
        {
          code: 'definition-unreadable',
          effect: 'breaks',
          ...about(definitions.find(d => d.location.path === problem.path)),
          message: `A file cannot be read, so what it declares was not compared. ${describe(problem)}`,
          ...nextStep(AUTHOR, `correct ${problem.path}.`),
        },
      ];
    return added.includes(problem) || hidesAnEdit(problem)
      ? [notChecked(`A file was not read in full. ${describe(problem)}`)]
      : [];
  });
  return {
    content: {
      ...after,
      definitions: [...after.definitions, ...definitions],
      compositions: [...after.compositions, ...compositions],
      pins: [...after.pins, ...pins],
    },
    changes,
  };
}
