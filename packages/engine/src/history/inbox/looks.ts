// What an owner saw in the inbox, and how it has changed since.
import type {
  Inbox,
  InboxItem,
} from 'backstage-plugin-api-readiness-common/internal';
import { unique } from '../../util/json/values';
import { readinessOn } from '../../verdicts/report';
import { isFailure } from './buildInbox';
import type { InboxFacts } from './types';

/** A look after a longer pause than this begins a new visit. */
const VISIT_GAP = 30 * 60_000;
const MAX_RESOLVED = 50;

/** An item as it is stored. It holds only names. */
interface Seen extends Pick<InboxItem, 'id' | 'type' | 'title' | 'estates'> {
  apis: string[];
}

interface Look {
  /** In Unix milliseconds. */
  at: number;
  items: Seen[];
}

/** Changes are counted from the end of the previous visit, so that a reload does not wipe them. */
export interface Looks {
  previous: Look;
  latest: Look;
}

type Sources = Pick<InboxFacts, 'platform' | 'statuses' | 'now'>;

const seenOf = ({ id, type, title, estates, apis }: InboxItem): Seen => ({
  id,
  type,
  title,
  estates,
  apis: apis.map(api => api.id),
});

const baselineOf = ({ previous, latest }: Looks, now: number): Look =>
  now - latest.at > VISIT_GAP ? latest : previous;

const unreadEstatesOf = (seen: Seen, { statuses }: Sources): string[] =>
  statuses
    .filter(
      status =>
        seen.estates.includes(status.name) &&
        seen.apis.some(api => readinessOn(status, api).verdict === 'unknown'),
    )
    .map(({ name }) => name);

/** An item also goes when its source cannot be read, and that is not its end. */
const isOutOfSight = (seen: Seen, sources: Sources): boolean =>
  sources.platform.repositories.some(({ register }) => register === 'broken') ||
  unreadEstatesOf(seen, sources).length > 0;

/** Records a look at these items. With `clear`, it also ends the visit. */
export function afterLook(
  looks: Looks | undefined,
  items: InboxItem[],
  sources: Sources,
  clear = false,
): Looks {
  const seen = new Map(items.map(item => [item.id, seenOf(item)]));
  // What is out of sight is remembered, so that it is not news when it is back.
  for (const old of looks?.latest.items ?? []) {
    if (!isOutOfSight(old, sources)) continue;
    const still = seen.get(old.id) ?? old;
    seen.set(old.id, {
      ...still,
      apis: unique([...still.apis, ...old.apis]),
      estates: unique([...still.estates, ...unreadEstatesOf(old, sources)]),
    });
  }
  const latest = { at: sources.now, items: [...seen.values()] };
  return {
    previous: looks && !clear ? baselineOf(looks, sources.now) : latest,
    latest,
  };
}

function isNews(item: InboxItem, seen: Seen | undefined): boolean {
  return (
    !seen ||
    item.estates.some(estate => !seen.estates.includes(estate)) ||
    item.apis.some(({ id }) => !seen.apis.includes(id))
  );
}

/** Marks the items that are new since the last visit, and lists those that were resolved. */
export function withChanges(
  current: InboxItem[],
  looks: Looks | undefined,
  sources: Sources,
): Pick<Inbox, 'items' | 'changes'> {
  if (!looks) return { items: current };
  const baseline = baselineOf(looks, sources.now);
  const known = new Map(baseline.items.map(seen => [seen.id, seen]));
  const items = current.map(item =>
    isNews(item, known.get(item.id)) ? { ...item, isNew: true } : item,
  );
  const added = items.filter(({ isNew }) => isNew);
  // A failure that becomes a block, or joins an incident, has not been mended.
  const isReplaced = (seen: Seen) =>
    (isFailure(seen) || seen.type === 'request') &&
    added.some(
      item =>
        isFailure(item) &&
        item.estates.some(estate => seen.estates.includes(estate)) &&
        item.apis.some(({ id }) => seen.apis.includes(id)),
    );
  const ids = new Set(items.map(({ id }) => id));
  const resolved = baseline.items.filter(
    seen =>
      !ids.has(seen.id) && !isOutOfSight(seen, sources) && !isReplaced(seen),
  );
  return {
    items,
    changes: {
      since: new Date(baseline.at).toISOString(),
      added: added.length,
      resolved: resolved
        .slice(0, MAX_RESOLVED)
        .map(({ id, type, title }) => ({ id, type, title })),
      resolvedOmitted: Math.max(0, resolved.length - MAX_RESOLVED) || undefined,
    },
  };
}
