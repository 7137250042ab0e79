import type { Failure } from 'backstage-plugin-api-readiness-common';

/** Done here, since SQLite folds ASCII alone, and PostgreSQL by its locale. It refuses a NUL. */
const fold = (text: string) =>
  text.normalize('NFKC').toUpperCase().replaceAll('\0', ' ');

export function searchTextOf(failure: Failure): string {
  const {
    namespace = '',
    name,
    place,
    summary,
    message,
    warnings = [],
  } = failure;
  return fold(
    [
      `${namespace}/${name}`,
      ...place.flatMap(step => [step.kind, step.name]),
      summary,
      message,
      failure.latestMessage,
      ...warnings.flatMap(warning => [warning.reason, warning.message]),
    ].join('\n'),
  );
}

export const wordsToFind = (search: string): string[] => [
  ...new Set(fold(search).match(/\S+/g)),
];

/** What the store's query does with `search_text`. */
export function matchesSearch(failure: Failure, search: string): boolean {
  const text = searchTextOf(failure);
  return wordsToFind(search).every(word => text.includes(word));
}

export const sortKeyOf = ({ firstSeen, id }: Failure): string =>
  `${firstSeen} ${id}`;
