import type { Failure } from 'backstage-plugin-api-readiness-common';

/** Case is folded here, because SQLite folds only ASCII and PostgreSQL depends on its locale. PostgreSQL also refuses NUL. */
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

/** The same match as the store's query on `search_text`, in memory. */
export function matchesSearch(failure: Failure, search: string): boolean {
  const text = searchTextOf(failure);
  return wordsToFind(search).every(word => text.includes(word));
}

export const sortKeyOf = ({ firstSeen, id }: Failure): string =>
  `${firstSeen} ${id}`;
