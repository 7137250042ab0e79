/** A name up to this long fits above a narrow column. */
const MAX_LENGTH = 16;

/** "a-b-c" gives "a-" and "a-b-". */
const prefixesOf = (name: string) =>
  [...name.matchAll(/[-_./ ](?=.)/g)].map(({ index }) =>
    name.slice(0, index + 1),
  );

/** Column heads. A long name loses the leading words that over half of the long names share, and never its end. */
export function shortNames(names: string[]): string[] {
  const long = names.filter(name => name.length > MAX_LENGTH);
  // Prefixes that over half share are prefixes of one another, so dropping the longest keeps the heads distinct.
  const [shared] = [...Map.groupBy(long.flatMap(prefixesOf), prefix => prefix)]
    .filter(([, uses]) => uses.length > Math.max(1, long.length / 2))
    .map(([prefix]) => prefix)
    .sort((a, b) => b.length - a.length);
  return names.map(name =>
    shared && name.startsWith(shared) ? `…${name.slice(shared.length)}` : name,
  );
}
