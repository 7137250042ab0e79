// Composition selection, in order: the enforced one, the one that the request names, the default, or a label match.
import {
  asMapping,
  asString,
  at,
  isMapping,
  type Mapping,
} from '../../util/json/values';
import {
  compositeOf,
  type ApiDefinition,
  type Composition,
} from '../../model/definitions';
import { didYouMean, listOf } from '../../util/strings/phrases';
import type { InstallFault, SelectionFault } from '../types';

export function selectable(
  { selection }: ApiDefinition,
  all: Composition[],
): Composition[] {
  if (!selection) return all;
  const { enforced, version } = selection;
  return all.filter(
    composition =>
      composition.version === version &&
      (!enforced || composition.name === enforced),
  );
}

export const selectionPath = ({ isLegacy }: ApiDefinition): string[] =>
  isLegacy ? ['spec'] : ['spec', 'crossplane'];

/** Crossplane has no field for it, so any annotation named `description` counts, whatever its prefix. */
export function descriptionOf(composition: Mapping): string | undefined {
  const [, description] =
    Object.entries(asMapping(at(composition, 'metadata', 'annotations'))).find(
      ([key]) => /(?:^|\/)description$/i.test(key),
    ) ?? [];
  return asString(description);
}

const matching = (compositions: Composition[], wanted: Mapping) =>
  compositions.filter(({ labels }) =>
    Object.entries(wanted).every(([key, value]) => labels?.[key] === value),
  );

/** Why Crossplane would find no Composition for a request that does not select one. */
export function compositionFault(
  definition: ApiDefinition,
  all: Composition[],
): InstallFault | undefined {
  const { selection } = definition;
  const { kind } = compositeOf(definition);
  const usable = selectable(definition, all);
  const named = selection?.enforced ?? selection?.default;
  if (named ? usable.some(({ name }) => name === named) : usable.length > 0)
    return undefined;

  const version = `${selection?.version}, the referenceable version`;
  if (named) {
    const role = selection?.enforced ? 'enforced' : 'default';
    const fault = all.some(({ name }) => name === named)
      ? `is not for ${version}`
      : 'is not on this estate';
    return {
      message: `Its ${role} Composition, ${named}, ${fault}, so a request would create nothing.`,
      action: `install the Composition ${named} for ${kind} ${selection?.version}${selection?.enforced ? '' : ", or correct the XRD's defaultCompositionRef"}.`,
    };
  }
  return all.length > 0
    ? {
        message: `None of its Compositions is for ${version}, so a request would create nothing.`,
        action: `install a Composition whose compositeTypeRef is ${kind} ${selection?.version}.`,
      }
    : {
        message:
          'It has no Composition on this estate, so a request would create nothing.',
        action: `install a Composition for ${kind}.`,
      };
}

export function selectionFault(
  request: Mapping,
  definition: ApiDefinition,
): SelectionFault | undefined {
  const { selection, compositions } = definition;
  if (!selection || !compositions || selection.enforced) return undefined;
  const usable = selectable(definition, compositions);
  // The API's verdict already reports that no Composition is usable.
  if (usable.length === 0) return undefined;
  const path = selectionPath(definition);
  const { compositionRef, compositionSelector } = asMapping(
    at(request, ...path),
  );

  const name = asString(at(compositionRef, 'name'));
  if (name) {
    const names = usable.map(composition => composition.name);
    if (names.includes(name)) return undefined;
    return {
      path: [...path, 'compositionRef', 'name'],
      message: compositions.some(composition => composition.name === name)
        ? `That Composition is not for ${selection.version}, the referenceable version.`
        : `This API has no Composition of that name on this estate.${didYouMean(name, names) || ` It has ${listOf(names)}.`}`,
    };
  }

  const wanted = at(compositionSelector, 'matchLabels');
  if (!isMapping(wanted)) return undefined;
  if (matching(usable, wanted).length > 0) return undefined;
  const keys = Object.keys(wanted);
  const offered = usable.map(({ name: own, labels = {} }) => {
    const pairs = keys
      .filter(key => Object.hasOwn(labels, key))
      .map(key => `${key}=${labels[key]}`);
    return pairs.length > 0 ? `${own} (${pairs.join(', ')})` : own;
  });
  return {
    path: [...path, 'compositionSelector', 'matchLabels'],
    message: `No Composition of this API on this estate has these labels. It has ${listOf(offered)}.`,
  };
}

/** Of the Compositions that fit a request, Crossplane picks one at random. A selector overrules the default. */
export function selectionDoubt(
  request: Mapping,
  definition: ApiDefinition,
): SelectionFault | undefined {
  const { selection, compositions = [] } = definition;
  const path = selectionPath(definition);
  const { compositionRef, compositionSelector } = asMapping(
    at(request, ...path),
  );
  if (!selection || compositionRef) return undefined;
  if (selection.default && !compositionSelector) return undefined;
  const names = matching(
    selectable(definition, compositions),
    asMapping(at(compositionSelector, 'matchLabels')),
  ).map(({ name }) => name);
  if (names.length < 2) return undefined;
  const outcome = `so Crossplane picks at random from ${listOf(names.sort())}.`;
  return compositionSelector
    ? {
        path: [...path, 'compositionSelector'],
        message: `Several Compositions have these labels, ${outcome}`,
      }
    : {
        path: [...path, 'compositionRef'],
        message: `No Composition is selected and the API has no default, ${outcome}`,
      };
}
