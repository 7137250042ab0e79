import { objectKey, type EstateView } from '../../model/EstateView';
import { isSameKind, SECRET } from '../../model/kinds';
import type { Reference, Resource } from '../../model/observation';
import { compareNames } from '../../util/strings/phrases';

/**
 * An object's children: those that it refers to or, if its definition lists child kinds, those that name it as
 * their parent.
 */
export function childrenOf(parent: Resource, view: EstateView): Reference[] {
  const kinds = view.definitionOf(parent)?.definition.childKinds;
  if (!kinds) return parent.children;
  const labelled = [...view.resourcesUnder(parent)].sort((a, b) =>
    compareNames(objectKey(a), objectKey(b)),
  );
  // Other kinds do not count, since controllers copy labels: from a Service to its Endpoints, for one.
  return kinds.flatMap((kind): Reference[] =>
    isSameKind(kind, SECRET) || view.errorOf(kind)
      ? [kind]
      : labelled.filter(child => isSameKind(child, kind)),
  );
}
