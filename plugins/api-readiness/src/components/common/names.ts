/** "user:default/guest" reads as "guest". */
export const nameOf = (entityRef: string): string =>
  entityRef.replace(/^\w+:(?:default\/)?/, '');

const AND = new Intl.ListFormat('en-GB');

/** "a, b and c". Beyond three names, "a, b and 5 more". */
export const listNames = (names: string[]): string =>
  AND.format(
    names.length > 3
      ? [...names.slice(0, 2), `${names.length - 2} more`]
      : names,
  );
