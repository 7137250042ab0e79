import type { SetupChange } from 'backstage-plugin-api-readiness-common';
import { fingerprint } from '../../util/json/fingerprint';
import type { EstateAssessment, KnownPart } from '../types';
import type { Part } from './parts';

const MAX_CHANGES = 10;
/** An incident may be found long after its first instance failed. */
const KEPT_FOR = 7 * 24 * 60 * 60_000;

interface Times {
  /** When the estate was read the time before. */
  before: string;
  seenAt: string;
  now: Date;
}

function changesOf(
  { type, name, api, version, source, steps = [] }: Part,
  known: KnownPart | undefined,
  { before, seenAt }: Times,
): SetupChange[] {
  // If the object is the same, its hash differs only because this plugin now hashes it in another way.
  if (known?.version === version || (source && source === known?.source))
    return [];
  const found: Omit<SetupChange, 'id' | 'type' | 'name'>[] = steps
    .filter(({ at }) => at > (known?.datedUpTo ?? ''))
    .flatMap(({ from = known?.version, ...step }) =>
      from && from !== step.to ? { from, ...step } : [],
    );
  const last = found.at(-1)?.to ?? known?.version;
  if (known && last && last !== version) {
    const after = [known.lastSeenAt ?? before, seenAt].sort()[0];
    found.push({ from: last, to: version, at: seenAt, after });
  }
  return found.map(change => ({
    id: fingerprint([type, name, api, change.to, change.at]),
    type,
    name,
    ...change,
  }));
}

/** Compares each part with its last reading. A part's first reading gives only the changes that its objects date. */
export function nextKnownParts(
  parts: Part[],
  previous: Record<string, KnownPart> = {},
  times: Times,
): Record<string, KnownPart> {
  const next: Record<string, KnownPart> = {};
  // A part that is unreadable or between revisions is compared when it returns.
  for (const [key, known] of Object.entries(previous))
    next[key] = { lastSeenAt: times.before, ...known };
  for (const part of parts) {
    const { type, name, api, version, source } = part;
    const key = [type, name, api].join(' ');
    const known: KnownPart | undefined = previous[key];
    const fresh = changesOf(part, known, times);
    const foundAt = fresh.length > 0 ? times.now.getTime() : known?.foundAt;
    const isRecent = foundAt && times.now.getTime() - foundAt < KEPT_FOR;
    next[key] = {
      api,
      version,
      source,
      datedUpTo: part.datedUpTo ?? part.steps?.at(-1)?.at ?? known?.datedUpTo,
      ...(isRecent && {
        foundAt,
        changes: [...(known?.changes ?? []), ...fresh].slice(-MAX_CHANGES),
      }),
    };
  }
  return next;
}

/** An estate's recent changes, each with a function that lists the APIs that it concerns. */
export function recentChanges({
  parts = {},
  verdictBases,
}: EstateAssessment): { change: SetupChange; apis(): string[] }[] {
  const needing = (name: string) =>
    Object.keys(verdictBases).filter(id =>
      verdictBases[id].packages.some(item => item.name === name),
    );
  return Object.values(parts).flatMap(({ api, changes = [] }) =>
    changes.map(change => ({
      change,
      apis: () => (api ? [api] : needing(change.name)),
    })),
  );
}
