/** What differs from one try of a call to the next. Each pattern starts at the start of a run. */
const VOLATILE = [
  /\b(?:(?:request|req|trace|span|correlation|operation|activity|host|transaction|tracking)[ _-]?id|x-amz-id-2|cf-ray|encoded authorization failure message)\W{1,6}[\w+/=.:-]+/gi,
  /\b\d{4}[-/]\d\d[-/]\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?(?:Z|UTC|[+-]\d\d:?\d\d)){0,2})?/g,
  /\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:\d\d? )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) {1,2}\d{1,4}\b/g,
  /\b(?:\d\d?:\d\d:\d\d(?:[.,]\d+)?|\d{8}T\d{6}Z)/g,
  /\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi,
  /\b\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?/g,
  /(?<![\w.])(?:\d{1,9}(?:\.\d{1,9})? ?(?:ns|µs|us|ms|s|m|h|seconds?|minutes?)){1,4}\b/g,
  /\b(?:attempts?|retry|retries|try)\W{1,3}\d+/gi,
  // Long runs of hex, and of mixed letters and digits. An error code such as AADSTS700213 is shorter.
  /(?<![a-z0-9]|sha256:)(?=[a-z]{0,40}\d)(?:[0-9a-f]{10,}|[a-z0-9]{16,})(?![a-z0-9])/gi,
];

/** The placeholder for what is left out. */
export const GAP = '\u0000';

/** Underscores count as hyphens, since a vendor's name for an object is often made of the request's. */
const delimited = (name: string) => `-${name.replace(/_/g, '-')}-`;

/**
 * What two reports of one error have in common: the text without request ids, times and addresses.
 * Two errors are the same if their patterns are equal.
 *
 * @param names - The failing objects' own names. A word that has one as a whole part, such as
 * "orders-x7k2p" for "orders", is left out too, so that one error of two objects is the same.
 */
export function errorPattern(
  text: string,
  names: (string | undefined)[] = [],
): string {
  const stable = VOLATILE.reduce(
    (rest, pattern) => rest.replace(pattern, GAP),
    text,
  );
  const own = names.flatMap(name =>
    name ? name.split('.').map(delimited) : [],
  );
  if (own.length === 0) return stable;
  return stable.replace(/[\w-]+/g, (word, at: number) => {
    // In "returned a result", the "a" is no name, even if a namespace has it.
    if (word.length < 3 && stable[at - 1] === ' ') return word;
    const parts = delimited(word);
    return own.some(name => parts.includes(name)) ? GAP : word;
  });
}
