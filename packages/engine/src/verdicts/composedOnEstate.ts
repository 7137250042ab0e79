import { compositeOf, type ApiDefinition } from '../model/definitions';
import type { EstateView } from '../model/EstateView';
import { kindKey, type GroupKind } from '../model/kinds';
import type { Observed } from '../model/observation';
import { uniqueBy } from '../util/json/values';
import { compareNames } from '../util/strings/phrases';

/**
 * Finds the kinds that an API composes on an estate: those that its Compositions show, and its instances' children.
 *
 * @param earlier - Used for an API that has no instances now, since only they show what a function composes.
 */
export function createComposedFinder(
  items: Observed[],
  view: EstateView,
  earlier: ApiDefinition[],
): (definition: ApiDefinition) => GroupKind[] | undefined {
  const parents = Map.groupBy(
    items
      .filter(item => item.type === 'resource')
      .filter(({ children }) => children.length > 0),
    kindKey,
  );
  const before = new Map(earlier.map(one => [one.id, one.composedKinds]));
  return definition => {
    const instances = parents.get(kindKey(compositeOf(definition)));
    const kinds = [
      ...view.compositionsOf(definition).flatMap(({ composes }) => composes),
      ...(instances?.flatMap(({ children }) => children) ??
        before.get(definition.id) ??
        []),
    ];
    if (kinds.length === 0) return undefined;
    return uniqueBy(kinds, kindKey)
      .map(({ group, kind }) => ({ group, kind }))
      .sort((a, b) => compareNames(kindKey(a), kindKey(b)));
  };
}
