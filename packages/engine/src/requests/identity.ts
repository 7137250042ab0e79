// Which object on an estate a request is about.
import {
  nextStep,
  type PreflightReason,
} from 'backstage-plugin-api-readiness-common/internal';
import {
  compositeOf,
  original,
  type ApiDefinition,
} from '../model/definitions';
import { groupKindOf, isSameKind, type GroupKind } from '../model/kinds';
import { asMapping, asString, at, type Mapping } from '../util/json/values';
import { refusal } from './schema';

export const serves = (
  api: GroupKind & { compositeKind?: string },
  type: GroupKind,
) => isSameKind(api, type) || isSameKind(compositeOf(api), type);

/** The estate's definition of a kind. */
export function definitionFor(
  type: GroupKind,
  definitions: ApiDefinition[],
): ApiDefinition | undefined {
  const matches = definitions.filter(definition => serves(definition, type));
  return original(matches, definition => definition.type);
}

/** The instance that a request names. There is none if its name or namespace is left for a tool to fill in. */
export function instanceNamedBy(
  request: unknown,
  definitions: ApiDefinition[],
): (GroupKind & { api: string; namespace?: string; name: string }) | undefined {
  const type = groupKindOf(asMapping(request));
  const definition = definitionFor(type, definitions);
  const name = asString(at(request, 'metadata', 'name'));
  if (!definition || !name) return undefined;
  const named = { ...type, api: definition.id, name };
  if (!definition.namespaced || type.kind !== definition.kind) return named;
  const namespace = asString(at(request, 'metadata', 'namespace'));
  return namespace ? { ...named, namespace } : undefined;
}

export const NAME_IN_USE: PreflightReason = {
  code: 'exists',
  effect: 'warns',
  path: 'metadata.name',
  message:
    'This estate already has an instance of this name, and this request would replace it.',
  next: nextStep('Requester', 'edit that instance, or choose another name.')
    .next,
};

/** Another name, namespace or kind would make a second instance, and not change the first. */
export function renamingReasons(
  request: Mapping,
  previous: Mapping,
): PreflightReason[] {
  return [['kind'], ['metadata', 'name'], ['metadata', 'namespace']]
    .filter(
      path => (at(request, ...path) || '') !== (at(previous, ...path) || ''),
    )
    .map(path => refusal('schema', path, 'An edit cannot change this.'));
}
