/** A document of a snapshot. A list's items are parsed one at a time, so that few are in memory. */
export interface SnapshotDocument {
  value: unknown;
  /** Stands for `value.items`, where those were left out of it. */
  items?: Iterable<unknown>;
}

/** In one object, or in a list that cannot be taken apart. */
export const MAX_VALUES = 2_000_000;
export const TOO_MANY_VALUES =
  'One object is over the limit of 2,000,000 values';
