import type { EstateView } from '../model/EstateView';
import { isBuiltIn, type GroupKind } from '../model/kinds';

/**
 * Whether an estate serves a kind. Undefined if that was not seen.
 *
 * @param frameworkKinds - A snapshot may hold only some CRDs. One that has one of these kinds' is taken to have them all.
 */
export function isServed(
  kind: GroupKind,
  view: EstateView,
  frameworkKinds: GroupKind[],
): boolean | undefined {
  const reading = view.kind(kind);
  if (reading) return reading.served !== false;
  const name = `${view.pluralOf(kind)}.${kind.group}`;
  if (
    isBuiltIn(kind) ||
    view.definitionOf(kind) ||
    view.resourcesOf(kind).size > 0 ||
    view.all('crd').some(crd => crd.name === name)
  )
    return true;
  return view.observation.isComplete &&
    frameworkKinds.some(own => view.kind(own))
    ? false
    : undefined;
}
