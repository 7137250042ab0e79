import { toEntityRef } from '../model/entityRefs';
import type { Observed, Resource } from '../model/observation';
import {
  asList,
  asMappings,
  asString,
  at,
  type Mapping,
} from '../util/json/values';

const textsOf = (value: unknown) =>
  asList(value).filter(item => typeof item === 'string');

/** Cuts a role or a binding down to what decides access. */
export function projectAccess(
  object: Mapping,
  {
    kind,
    namespace: written,
    name,
  }: Pick<Resource, 'kind' | 'namespace' | 'name'>,
): Observed[] {
  // kubectl puts an object without a namespace into the default one.
  const namespace = kind.startsWith('Cluster')
    ? undefined
    : (written ?? 'default');
  if (kind.endsWith('Role')) {
    const rules = asMappings(object.rules).map(rule => ({
      verbs: textsOf(rule.verbs),
      groups: textsOf(rule.apiGroups),
      resources: textsOf(rule.resources),
      names: textsOf(rule.resourceNames),
      paths: textsOf(rule.nonResourceURLs),
    }));
    return [{ type: 'role', namespace, name, rules }];
  }
  const subjects = asMappings(object.subjects).map(subject => ({
    kind: String(subject.kind),
    name: String(subject.name),
    namespace:
      subject.kind === 'ServiceAccount'
        ? (asString(subject.namespace) ?? namespace)
        : undefined,
  }));
  const role = {
    kind: String(at(object, 'roleRef', 'kind')),
    name: String(at(object, 'roleRef', 'name')),
  };
  return [{ type: 'binding', namespace, name, role, subjects }];
}

/** The team that a Namespace's annotation names as its owner. */
export function projectNamespace(
  object: Mapping,
  { name }: Resource,
): Observed[] {
  const owner = asString(
    at(object, 'metadata', 'annotations', 'backstage.io/owner'),
  )?.trim();
  return owner
    ? [{ type: 'namespace', name, owner: toEntityRef(owner.slice(0, 253)) }]
    : [];
}
