import type { Composition } from '../../model/definitions';
import type { EstateView } from '../../model/EstateView';
import { guessPlural, kindKey, type GroupKind } from '../../model/kinds';
import { isServed } from '../served';
import type { UnservedKind } from '../types';
import { COMPOSITION, MRD } from './kinds';

/** Likely CRD names. The plural is guessed, because discovery does not list an unserved kind. */
const likelyCrdNames = ({ group, kind }: GroupKind) =>
  [guessPlural(kind), `${kind.toLowerCase()}s`, kind.toLowerCase()].map(
    plural => `${plural}.${group}`,
  );

/** On a live estate discovery answers this, so ManagedResourceDefinitions need not be read. */
function isUnserved(kind: GroupKind, view: EstateView): boolean {
  const served = isServed(kind, view, [COMPOSITION]);
  if (served !== undefined || !view.observation.isComplete)
    return served === false;
  const names = likelyCrdNames(kind);
  return [...view.resourcesOf(MRD)].some(
    ({ name, conditions }) =>
      names.includes(name) &&
      !conditions.some(
        ({ type, status }) => type === 'Established' && status === 'True',
      ),
  );
}

function actionFor(kind: GroupKind, view: EstateView): string {
  const names = likelyCrdNames(kind);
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
  // A snapshot that records no Composition versions did not check whether the composed kinds are served.
  if (!version) return [];
  return composes
    .filter(kind => isUnserved(kind, view))
    .map(kind => ({ ...kind, action: actionFor(kind, view) }));
}
