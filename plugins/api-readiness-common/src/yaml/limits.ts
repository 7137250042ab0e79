// Limits that every reader of YAML and JSON applies. See docs/reference/limits.md.

/** The deepest real CRDs have about a third of this. */
export const MAX_DEPTH = 128;
export const TOO_DEEP = `It is nested deeper than the limit of ${MAX_DEPTH} levels`;

/** How many values aliases may add to one file, as counted by `weightOf`. */
export const MAX_EXPANSION = 500_000;
export const TOO_EXPANDED =
  'Its aliases expand past the limit of 500,000 values';

/** A long text counts as several values, since each copy of it is redacted and stored. */
export const weightOf = (value: unknown): number =>
  1 + (typeof value === 'string' ? value.length >> 4 : 0);
