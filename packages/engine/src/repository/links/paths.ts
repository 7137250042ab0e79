import { unique } from '../../util/json/values';
import type { ApiTerms } from './terms';

/** Finds the APIs whose files a record refers to, by an index of paths. */
export function createPathFinder(
  apis: ApiTerms[],
): (references: string[], body: string) => string[] {
  const byPath = Map.groupBy(
    apis.flatMap(({ paths }, index) => paths.map(path => ({ path, index }))),
    ({ path }) => path,
  );
  const lengths = unique([...byPath.keys()].map(path => path.length));
  const pathsEndingAt = (text: string, end: number) =>
    lengths
      .filter(length => length <= end)
      .map(length => text.slice(end - length, end))
      .filter(path => byPath.has(path));

  return (references, body) => {
    const referenced = references.flatMap(reference => {
      const file = `/${reference.replace(/(?:#.*|:\d[\d-]*)$/, '')}`;
      return pathsEndingAt(file, file.length).filter(path =>
        file.endsWith(`/${path}`),
      );
    });
    const named = [...body.matchAll(/\.(?:ya?ml|json)/gi)]
      .flatMap(found => pathsEndingAt(body, found.index + found[0].length))
      // A bare file name, such as definition.yaml, could belong to any API.
      .filter(path => path.includes('/'));
    const entries = [...referenced, ...named].flatMap(
      path => byPath.get(path) ?? [],
    );
    return unique(entries.map(({ index }) => index))
      .sort((a, b) => a - b)
      .map(index => apis[index].id);
  };
}
