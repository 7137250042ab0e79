import { didYouMean } from 'api-readiness-engine';
import type { EstateSettings } from './estates';
import { invalid } from './fields';
import type { RepositorySettings } from './repositories';

interface NamedSettings {
  repositories: RepositorySettings[];
  issues: { name: string }[];
  estates: EstateSettings[];
  hubs: { name: string }[];
  grafana: { estates?: readonly string[] }[];
  extensions: { recordSources: readonly { name: string }[] };
}

/** @throws Error if a name is used twice, or refers to no estate. */
export function checkNames({
  repositories,
  issues,
  estates,
  hubs,
  grafana,
  extensions,
}: NamedSettings): void {
  for (const [list, entries] of Object.entries({
    repositories,
    issues,
    estates,
    hubs,
  })) {
    const names = entries.map(({ name }) => name.toLowerCase());
    entries.forEach(({ name }, index) => {
      const first = names.indexOf(names[index]);
      if (first < index)
        throw invalid(
          [list, index, 'name'],
          `"${name}" is already the name of ${list}[${first}].`,
        );
    });
  }
  issues.forEach(({ name }, index) => {
    if (repositories.some(repository => repository.name === name))
      throw invalid(
        ['issues', index, 'name'],
        'it is already the name of a repository.',
      );
  });

  const names = estates.map(({ name }) => name);
  hubs.forEach(({ name }, index) => {
    if (names.includes(name))
      throw invalid(
        ['hubs', index, 'name'],
        "it is already the name of an estate. An estate's Applications are read anyway.",
      );
  });
  function requireEstate(key: PropertyKey[], name: string) {
    if (!names.includes(name))
      throw invalid(
        key,
        `No estate is named "${name}".${didYouMean(name, names)}`,
      );
  }
  repositories.forEach(({ name, overlays = [] }, index) => {
    if (extensions.recordSources.some(source => source.name === name))
      throw invalid(
        ['repositories', index, 'name'],
        `"${name}" is already the name of a module's record source.`,
      );
    for (const { estate } of overlays)
      requireEstate(['repositories', index, 'overlays'], estate);
  });
  grafana.forEach((stack, index) =>
    stack.estates?.forEach(name =>
      requireEstate(['grafana', index, 'estates'], name),
    ),
  );

  for (const [index, { formerNames = [] }] of estates.entries())
    for (const former of formerNames) {
      if (names.includes(former))
        throw invalid(
          ['estates', index, 'formerNames'],
          `"${former}" is already the name, or a former name, of an estate.`,
        );
      names.push(former);
    }
}
