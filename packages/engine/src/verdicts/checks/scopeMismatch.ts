import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { selectableCompositions } from '../../ecosystems';
import { isClusterScopedBuiltIn, kindKey } from '../../model/kinds';
import { uniqueBy } from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import type { Check } from '../types';
import { isAlwaysComposed } from './composedKinds';

/** Crossplane refuses a cluster-scoped resource under a namespaced composite. A claim's composite has no namespace. */
export const scopeMismatch: Check = context => {
  const { api, view, installed, revisions, team } = context;
  if (!installed?.definition.namespaced || installed.definition.isLegacy)
    return [];
  const kinds = uniqueBy(
    selectableCompositions(api, view).flatMap(({ composes }) => composes),
    kindKey,
  ).filter(
    kind =>
      isClusterScopedBuiltIn(kind) ||
      (view.kind(kind)?.namespaced ??
        view.definitionOf(kind)?.definition.namespaced) === false,
  );
  if (kinds.length === 0) return [];
  // A healthy instance shows that some requests do without the kind.
  const blocks =
    revisions.provenBy === 0 &&
    kinds.some(kind => isAlwaysComposed(kind, context));
  const names = listOf(kinds.map(kindKey));
  return [
    {
      code: 'scope-mismatch',
      effect: blocks ? 'blocks' : 'notice',
      message: `It is namespaced, and ${blocks ? 'composes' : 'some requests compose'} the cluster-scoped ${names}, which Crossplane refuses.`,
      ...nextStep(
        team,
        `replace ${names} in the Composition with a namespaced kind, or offer the API with scope Cluster.`,
      ),
    },
  ];
};
