import type { Composition } from '../../model/definitions';
import type { EstateView } from '../../model/EstateView';
import {
  guessPlural,
  isBuiltIn,
  kindKey,
  type GroupKind,
} from '../../model/kinds';
import type { UnservedKind } from '../types';
import { COMPOSITION, MRD } from './kinds';

/** A kind that is not served has no plural to look up. */
const namesOf = ({ group, kind }: GroupKind) =>
  [guessPlural(kind), `${kind.toLowerCase()}s`, kind.toLowerCase()].map(
    plural => `${plural}.${group}`,
  );

/** A live estate's discovery says so, which spares reading its ManagedResourceDefinitions. */
function isUnserved(kind: GroupKind, view: EstateView): boolean {
  const reading = view.kind(kind);
  if (reading || !view.observation.isComplete) return reading?.served === false;
  if (
    isBuiltIn(kind) ||
    view.definitionOf(kind) ||
    view.resourcesOf(kind).size > 0
  )
    return false;
  // A kubectl snapshot may hold only some CRDs. One with Crossplane's own was taken with all.
  if (view.kind(COMPOSITION)) return true;
  const names = namesOf(kind);
  return [...view.resourcesOf(MRD)].some(
    ({ name, conditions }) =>
      names.includes(name) &&
      !conditions.some(
        ({ type, status }) => type === 'Established' && status === 'True',
      ),
  );
}

function actionFor(kind: GroupKind, view: EstateView): string {
  const names = namesOf(kind);
  const defined = [
    ...[...view.resourcesOf(MRD)].map(({ name }) => name),
    ...view
      .all('revision')
      .flatMap(({ kind: of, active, crds }) =>
        of === 'Provider' && active ? crds : [],
      ),
  ].find(name => names.includes(name));
  return defined
    ? `activate the ManagedResourceDefinition ${defined}, with a ManagedResourceActivationPolicy`
    : `install the provider or the CRD of ${kindKey(kind)}`;
}

export function unservedKinds(
  { composes, version }: Composition,
  view: EstateView,
): UnservedKind[] {
  // A snapshot that has no versions did not ask about these kinds.
  if (!version) return [];
  return composes
    .filter(kind => isUnserved(kind, view))
    .map(kind => ({ ...kind, action: actionFor(kind, view) }));
}
