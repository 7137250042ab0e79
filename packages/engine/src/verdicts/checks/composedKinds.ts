import { selectableCompositions } from '../../ecosystems';
import { alwaysComposes } from '../../model/definitions';
import { isSameKind, type GroupKind } from '../../model/kinds';
import type { CheckContext } from '../types';

/** Whether a new request that chooses no Composition is sure to compose this kind. */
export function isAlwaysComposed(
  kind: GroupKind,
  {
    api,
    view,
    installed,
    instances,
    revisions,
  }: Pick<
    CheckContext,
    'api' | 'view' | 'installed' | 'instances' | 'revisions'
  >,
): boolean {
  const isKind = (other: GroupKind) => isSameKind(other, kind);
  const {
    childKinds,
    conditionalKinds = [],
    selection,
  } = installed?.definition ?? {};
  if (childKinds)
    return childKinds.some(isKind) && !conditionalKinds.some(isKind);

  const all = selectableCompositions(api, view);
  const defaults = all.filter(({ name }) => name === selection?.default);
  const candidates = defaults.length > 0 ? defaults : all;
  if (
    candidates.length > 0 &&
    candidates.every(composition => alwaysComposes(composition, kind))
  )
    return true;
  // A template that branches, or a function's code, shows its kinds only in its instances. One of them could be a special case.
  return (
    instances.size > 1 &&
    revisions.latest.length === 0 &&
    instances.countWith(kind) === instances.size
  );
}
