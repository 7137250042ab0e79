import { frameworkOf } from '../../ecosystems';
import { compositeOf } from '../../model/definitions';
import { kindKey } from '../../model/kinds';
import { uniqueBy } from '../../util/json/values';
import type { RepositoryContent } from '../types';
import type { Places } from './places';

/**
 * A repository that generates its XRDs, as from Jsonnet, may hold them only as its tests' golden files. If it offers
 * no other API, the first copy of each is offered. Pins there are a test's values, and stay out.
 */
export function withGoldenApis(
  content: RepositoryContent,
  places: Places,
): RepositoryContent {
  const { definitions, compositions, setAside = [] } = content;
  if (definitions.some(({ location }) => !places.example(location.path)))
    return content;
  const golden = uniqueBy(
    setAside.filter(
      ({ definition }) =>
        frameworkOf(definition).composes &&
        places.golden(definition.location.path),
    ),
    ({ definition }) => kindKey(compositeOf(definition)),
  );
  const offered = new Set(golden);
  const rendered = golden
    .flatMap(entry => entry.compositions)
    .filter(({ location }) => places.golden(location.path));
  const named = new Set(compositions.map(({ name }) => name));
  return {
    ...content,
    definitions: [
      ...golden.map(({ definition }) => definition),
      ...definitions,
    ],
    compositions: [
      ...compositions,
      ...uniqueBy(rendered, ({ name }) => name).filter(
        ({ name }) => !named.has(name),
      ),
    ],
    setAside: setAside.filter(entry => !offered.has(entry)),
  };
}
