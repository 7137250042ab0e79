/** A document of a snapshot. A list's items are parsed one at a time, so that few are in memory. */
export interface SnapshotDocument {
  value: unknown;
  /** Replaces `value.items`, when the items were split off. */
  items?: Iterable<unknown>;
}
