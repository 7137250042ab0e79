// The instances that a change affects, and what they would lose.
import { compositeOf, type ApiDefinition } from '../model/definitions';
import type { EstateView } from '../model/EstateView';
import { isSameKind, type GroupKind } from '../model/kinds';
import type { Resource } from '../model/observation';
import { listOf } from '../util/strings/phrases';
import { buildTree } from '../verdicts/trees/buildTree';
import { fatesOf } from '../verdicts/trees/fates';

/** An API's instances. For an API with claims, unclaimed composites count too. */
export function instancesOf(
  definition: ApiDefinition,
  view: EstateView,
): Resource[] {
  const requests = [...view.resourcesOf(definition)];
  if (!definition.compositeKind) return requests;
  const claimed = new Set(
    requests.flatMap(({ children }) => children.map(({ name }) => name)),
  );
  const composites = [...view.resourcesOf(compositeOf(definition))];
  return [...requests, ...composites.filter(({ name }) => !claimed.has(name))];
}

const OUTCOMES = {
  destroyed: 'Destroyed outside the cluster too',
  kept: 'Kept outside the cluster',
  deleted: 'Deleted',
  unknown: 'Deleted, with an unknown effect outside the cluster',
  held: 'Not deleted while paused',
};

/**
 * What would become of the resources that these instances compose. `text` is empty if they have none.
 *
 * @param kinds - Only these kinds, and what they compose in turn.
 */
export function describeLoss(
  users: Resource[],
  view: EstateView,
  kinds?: GroupKind[],
): { text: string; destroys: boolean } {
  const lost = users.flatMap(root => {
    let lostDepth = Infinity;
    return fatesOf(
      buildTree(root, { isComposite: true, expects: [] }, view),
    ).filter(({ group = '', kind, depth }) => {
      if (depth <= lostDepth)
        lostDepth =
          !kinds || kinds.some(one => isSameKind(one, { group, kind }))
            ? depth
            : Infinity;
      return depth >= lostDepth;
    });
  });
  const text = Object.entries(OUTCOMES)
    .flatMap(([outcome, lead]) => {
      const byKind = Map.groupBy(
        lost.filter(({ fate }) => fate === outcome),
        ({ kind }) => kind,
      );
      const counts = [...byKind].map(
        ([kind, { length }]) => `${length} ${kind}`,
      );
      return counts.length > 0 ? ` ${lead}: ${listOf(counts, 6)}.` : [];
    })
    .join('');
  return { text, destroys: lost.some(({ fate }) => fate === 'destroyed') };
}
