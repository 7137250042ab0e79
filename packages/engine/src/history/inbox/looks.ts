// What an owner saw in the inbox, and how it has changed since.
import type {
  Inbox,
  InboxItem,
} from 'backstage-plugin-api-readiness-common/internal';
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

/** An item also goes when its source cannot be read, and that is not its end. */
function isOutOfSight(seen: Seen, { platform, statuses }: Sources): boolean {
  return (
    platform.repositories.some(({ register }) => register === 'broken') ||
    statuses.some(
      status =>
        seen.estates.includes(status.name) &&
        seen.apis.some(api => readinessOn(status, api).verdict === 'unknown'),
    )
  );
}

function goneFrom(look: Look, items: InboxItem[]): Seen[] {
  const ids = new Set(items.map(({ id }) => id));
  return look.items.filter(({ id }) => !ids.has(id));
}

/** Records a look at these items. With `clear`, it also ends the visit. */
export function afterLook(
  looks: Looks | undefined,
  items: InboxItem[],
  sources: Sources,
  clear = false,
): Looks {
  const unseen = (looks ? goneFrom(looks.latest, items) : []).filter(seen =>
    isOutOfSight(seen, sources),
  );
  const latest = { at: sources.now, items: [...items.map(seenOf), ...unseen] };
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
  // A degraded API that becomes blocked, or joins an incident, has not been mended.
  const isReplaced = (seen: Seen) =>
    isFailure(seen) &&
    added.some(
      item =>
        isFailure(item) &&
        item.estates.some(estate => seen.estates.includes(estate)) &&
        item.apis.some(({ id }) => seen.apis.includes(id)),
    );
  const resolved = goneFrom(baseline, items).filter(
    seen => !isOutOfSight(seen, sources) && !isReplaced(seen),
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
