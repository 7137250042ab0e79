/** "user:default/guest" reads as "guest". */
export const nameOf = (entityRef: string): string =>
  entityRef.replace(/^\w+:(?:default\/)?/, '');

export const MAX_NAMED = 3;
const AND = new Intl.ListFormat('en-GB');

/** "a, b and c". Beyond three names, "a, b and 5 more". */
export const listNames = (names: string[]): string =>
  AND.format(
    names.length > MAX_NAMED
      ? [...names.slice(0, 2), `${names.length - 2} more`]
      : names,
  );

/** "prod and lab", or "12 estates". */
export const describeEstates = (names: string[]): string =>
  names.length > MAX_NAMED ? `${names.length} estates` : AND.format(names);
