import type { RequestForm } from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf } from '../../ecosystems';
import type { ApiDefinition } from '../../model/definitions';
import { compareNames } from '../../util/strings/phrases';

/** Labels that say what installed an object. */
const TOOL_LABEL =
  /^(?:[\w.-]+\.)?(?:app\.kubernetes\.io|helm\.sh|fluxcd\.io|argoproj\.io)\//;

/** The Compositions that a request can choose from, if there are several, with the labels that tell them apart. */
export function compositionsOf(
  definition: ApiDefinition,
): RequestForm['compositions'] {
  const { selectable, selectionPath } = frameworkOf(definition);
  const all = selectable?.(definition, definition.compositions ?? []) ?? [];
  if (!selectionPath || all.length < 2) return undefined;
  const isTelling = ([key, value]: [string, string]) =>
    !TOOL_LABEL.test(key) && all.some(({ labels }) => labels?.[key] !== value);
  return {
    path: selectionPath(definition),
    default: definition.selection?.default,
    options: all
      .map(({ name, description, labels = {} }) => ({
        name,
        description,
        labels: Object.fromEntries(Object.entries(labels).filter(isTelling)),
      }))
      .sort((a, b) => compareNames(a.name, b.name)),
  };
}
