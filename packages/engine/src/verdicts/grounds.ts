import { EVENT } from '../estates/kinds';
import { cohortKey } from './InstanceSet';
import type { CheckContext, Grounds } from './types';

export function groundsOf(
  { view, instances, revisions, packages, dependencies }: CheckContext,
  foundBy: string[],
): Grounds {
  const { provenBy, outdatedHealthy, latest } = revisions;
  const isUnread = {
    // A package that has no name could be of any kind.
    packages: !packages.isKnown(''),
    events: view.errorOf(EVENT),
    trees: instances.notable.some(({ nodes }) =>
      nodes.some(
        ({ state, vendor, group, kind }) =>
          state === 'unknown' &&
          (vendor || (group !== undefined && view.errorOf({ group, kind }))),
      ),
    ),
  };
  return {
    foundBy,
    composes: Object.fromEntries(
      dependencies.map(({ api, isAlways }) => [api.id, isAlways]),
    ),
    provenBy,
    outdatedHealthy,
    latest,
    outdated: instances.cohorts
      .filter(cohort => !revisions.isCurrent(cohort))
      .map(cohortKey)
      .sort(),
    newestProof: instances.newestProof,
    unread: (['packages', 'events', 'trees'] as const).filter(
      part => isUnread[part],
    ),
  };
}
