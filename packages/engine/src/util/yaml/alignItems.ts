import { diffArrays } from 'diff';
import { fingerprint } from '../json/fingerprint';
import { isMapping } from '../json/values';

/** Ways to match an item, most reliable first. If none matches, its position decides. */
const IDENTITIES: ((item: unknown) => string)[] = [
  item => fingerprint([item]),
  item =>
    fingerprint([
      isMapping(item) ? (item.name ?? Object.entries(item)[0]) : item,
    ]),
];

/** For each item of `after`, the index of the matching item of `before`, if any. The indexes ascend. */
export function alignItems(
  before: unknown[],
  after: unknown[],
  [identity, ...weaker] = IDENTITIES,
): (number | undefined)[] {
  const parts =
    identity &&
    diffArrays(before.map(identity), after.map(identity), {
      maxEditLength: 500,
    });
  if (!parts)
    return after.map((_, index) => (index < before.length ? index : undefined));

  const origins: (number | undefined)[] = [];
  let [from, removed, added] = [0, 0, 0];
  function closeGap(): void {
    const gap = alignItems(
      before.slice(from, from + removed),
      after.slice(origins.length, origins.length + added),
      weaker,
    );
    for (const index of gap)
      origins.push(index === undefined ? index : from + index);
    [from, removed, added] = [from + removed, 0, 0];
  }
  for (const part of parts) {
    if (part.removed) removed += part.count;
    else if (part.added) added += part.count;
    else {
      closeGap();
      for (let left = part.count; left > 0; left--) origins.push(from++);
    }
  }
  closeGap();
  return origins;
}
