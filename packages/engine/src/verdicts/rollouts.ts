// Tells a package that is starting from one that has failed.
import { revisionKindsOf } from '../ecosystems';
import { objectKey, type EstateView } from '../model/EstateView';
import { parseImage } from '../model/images';
import type { Condition, ObservedOf } from '../model/observation';
import { hasLasted } from './trees/judgeTree';

export const ROLLOUT_MINUTES = 3;

/** What Crossplane reports while a revision takes over its objects and starts its Pod. */
const PASSING =
  /runtime (?:hook|health)|cannot establish control|health is "Unknown"|not healthy yet|\bwaiting for\b|object has been modified/i;

/** A package that is not healthy, and reports nothing that a rollout would not. */
export interface Rollout {
  /** Absent in the moment before Crossplane has reported on the change. */
  since?: string;
  /** It has had no earlier revision, so no instance has shown that it works. */
  isFirst: boolean;
}

/** A revision that has the newer conditions keeps its last `Healthy`, which nothing updates. */
export function healthOf({ conditions }: ObservedOf<'revision'>): Condition[] {
  const newer = conditions.filter(
    ({ type }) => type === 'RevisionHealthy' || type === 'RuntimeHealthy',
  );
  return newer.length > 0
    ? newer
    : conditions.filter(({ type }) => type === 'Healthy');
}

export function isHealthy(revision: ObservedOf<'revision'>): boolean {
  const health = healthOf(revision);
  return health.length > 0 && health.every(({ status }) => status === 'True');
}

/** Crossplane installs a missing dependency itself, and reports it as missing until it has. */
function awaitsDependency(message: string, view: EstateView): boolean {
  return (
    /\bmissing dependencies\b/.test(message) &&
    view
      .all('package')
      .some(
        ({ requested, conditions }) =>
          requested &&
          message.includes(`${parseImage(requested).path}"`) &&
          !conditions.some(c => c.type === 'Healthy' && c.status === 'True'),
      )
  );
}

const isFailure = ({ type, status, message }: Condition, view: EstateView) =>
  status === 'False' &&
  type !== 'RuntimeHealthy' &&
  message !== undefined &&
  !PASSING.test(message) &&
  !awaitsDependency(message, view);

const inOrder = (times: (string | undefined)[]) =>
  times.filter(time => time !== undefined).sort();

export function rolloutOf(
  installed: ObservedOf<'package'>,
  revisions: ObservedOf<'revision'>[],
  view: EstateView,
): Rollout | undefined {
  const [revisionKind] = revisionKindsOf(installed.kind);
  const objectOf = ({ name }: ObservedOf<'revision'>) =>
    view.resource(objectKey({ ...revisionKind, name }));
  const active = revisions.find(revision => revision.active);
  if (active && isHealthy(active)) return undefined;
  const conditions = active ? healthOf(active) : installed.conditions;
  if (conditions.some(condition => isFailure(condition, view)))
    return undefined;

  if (active) {
    const createdAt = objectOf(active)?.createdAt;
    const [since = createdAt] = inOrder(
      conditions.filter(c => c.status !== 'True').map(c => c.changedAt),
    );
    // A Pod that restarts long after its revision was made is no first install.
    const isNew =
      !since ||
      !hasLasted(createdAt, ROLLOUT_MINUTES * 60_000, Date.parse(since));
    return since
      ? { since, isFirst: isNew && revisions.length === 1 }
      : undefined;
  }

  // Crossplane deactivates the old revision before it makes the new one, and updates the conditions last.
  const own = view.resource(
    objectKey({ ...installed, group: revisionKind.group }),
  );
  const isBehind = (reported: Condition[], generation = 0) =>
    reported.length > 0 &&
    reported.every(c => (c.generation ?? Infinity) < generation);
  const isFirst = revisions.length === 0;
  if (
    isBehind(conditions, own?.generation) &&
    revisions.some(r => isBehind(r.conditions, objectOf(r)?.generation))
  )
    return { isFirst };
  const since = inOrder([
    own?.createdAt,
    ...[installed, ...revisions].flatMap(item =>
      item.conditions.map(({ changedAt }) => changedAt),
    ),
  ]).at(-1);
  return since ? { since, isFirst } : undefined;
}
