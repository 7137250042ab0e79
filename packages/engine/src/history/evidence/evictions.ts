type Kept = Parameters<typeof chooseEvictions>[0][number];

/** For each item, how many of its group come before it. */
function turnsOf(items: Kept[], groupOf: (item: Kept) => unknown[]) {
  const counts = new Map<string, number>();
  return new Map(
    items.map(item => {
      const group = JSON.stringify(groupOf(item));
      const turn = counts.get(group) ?? 0;
      counts.set(group, turn + 1);
      return [item, turn];
    }),
  );
}

/** Sorts by the sum of the turns, and otherwise keeps the order. */
function inTurn(items: Kept[], ...turns: Map<Kept, number>[]): Kept[] {
  const rank = (item: Kept) =>
    turns.reduce((sum, of) => sum + (of.get(item) ?? 0), 0);
  return items.toSorted((a, b) => rank(a) - rank(b));
}

/**
 * Which failures to evict when there are more than `cap`. Estates take turns to keep one, as do the
 * APIs of an estate and the namespaces of an API. Repeats of a common error wait longer, so that a
 * flood of one does not push out the only copy of another.
 *
 * @param failures - Those that are not pinned, the most worth keeping first.
 * @public
 */
export function chooseEvictions(
  failures: {
    id: string;
    groupKey: string;
    estate?: string;
    api?: string;
    namespace?: string;
  }[],
  cap: number,
): string[] {
  const repeats = turnsOf(failures, one => [one.estate, one.groupKey]);
  let order = inTurn(failures, repeats);
  const places = turnsOf(order, one => [one.estate, one.api, one.namespace]);
  order = inTurn(order, repeats, places);
  order = inTurn(
    order,
    turnsOf(order, one => [one.estate, one.api]),
  );
  order = inTurn(
    order,
    turnsOf(order, one => [one.estate]),
  );
  return order.slice(cap).map(({ id }) => id);
}
