import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf, selectableCompositions } from '../../ecosystems';
import { uniqueBy } from '../../util/json/values';
import { kindKey } from '../../model/kinds';
import { listOf } from '../../util/strings/phrases';
import type { Check } from '../types';

/** It blocks unless a Composition that works is the default or, without a default, can be chosen. */
export const kindUnserved: Check = ({
  api,
  view,
  installed,
  instances,
  team,
}) => {
  const all = selectableCompositions(api, view).map(composition => ({
    ...composition,
    unserved: frameworkOf(api).unservedKinds?.(composition, view) ?? [],
  }));
  const kinds = uniqueBy(
    all.flatMap(({ unserved }) => unserved),
    kindKey,
  );
  if (kinds.length === 0) return [];
  const defaults = all.filter(
    ({ name }) => name === installed?.definition.selection?.default,
  );
  // A healthy instance shows that some requests do without a kind that is composed conditionally.
  const blocks = (defaults.length > 0 ? defaults : all).every(
    ({ unserved, isConditional }) =>
      unserved.length > 0 && !(isConditional && instances.counts.healthy > 0),
  );
  return [
    {
      code: 'kind-unserved',
      effect: blocks ? 'blocks' : 'notice',
      message: `${blocks ? 'It composes' : 'Some requests compose'} ${listOf(kinds.map(kindKey))}, which this estate does not serve.`,
      ...nextStep(team, `${listOf(kinds.map(({ action }) => action))}.`),
    },
  ];
};
