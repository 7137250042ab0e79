import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf, selectableCompositions } from '../../ecosystems';
import { alwaysComposes } from '../../model/definitions';
import { kindKey } from '../../model/kinds';
import { uniqueBy } from '../../util/json/values';
import { listOf } from '../../util/strings/phrases';
import type { Check } from '../types';
import {
  installStep,
  isStarting,
  namesOf,
  startingFinding,
} from './packageSteps';

/** It blocks unless a Composition that works is the default or, without a default, can be chosen. */
export const kindUnserved: Check = context => {
  const { api, view, installed, instances, packages, needs, team } = context;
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
  const blocks = (defaults.length > 0 ? defaults : all).every(composition =>
    composition.unserved.some(
      kind => alwaysComposes(composition, kind) || !instances.hasProofSince(''),
    ),
  );
  const providers = packages.awaitedProviders(kinds);
  const failed = providers.filter(state => !isStarting(state, context));
  const areAllAwaited = kinds.every(
    kind => packages.awaitedProviders([kind]).length > 0,
  );
  if (blocks && areAllAwaited && failed.length === 0)
    // `packageUnavailable` reports those that the API is known to need.
    return providers.every(({ name }) => needs.includes(name))
      ? []
      : [startingFinding(providers)];
  const message = `${blocks ? 'It composes' : 'Some requests compose'} ${listOf(kinds.map(kindKey))}, which this estate does not serve.`;
  return [
    {
      code: 'kind-unserved',
      effect: blocks ? 'blocks' : 'notice',
      ...(failed.length > 0
        ? {
            message: `${message} Crossplane cannot install ${namesOf(failed)}, which seems to be the provider.`,
            ...installStep(failed, context),
          }
        : {
            message,
            ...nextStep(team, `${listOf(kinds.map(({ action }) => action))}.`),
          }),
    },
  ];
};
