/** A document of a snapshot. A list's items are parsed one at a time, so that few are in memory. */
export interface SnapshotDocument {
  value: unknown;
  /** Stands for `value.items`, where those were left out of it. */
  items?: Iterable<unknown>;
}
