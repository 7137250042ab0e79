import type { ApiType } from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf, FRAMEWORKS } from '../ecosystems';
import { uniqueBy } from '../util/json/values';
import { compositeOf } from '../model/definitions';
import {
  isSameKind,
  kindKey,
  NAMESPACE,
  SECRET,
  type GroupKind,
} from '../model/kinds';
import type { Observed } from '../model/observation';

export const EVENT = { group: '', kind: 'Event' };

export const RBAC_KINDS: GroupKind[] = [
  'Role',
  'ClusterRole',
  'RoleBinding',
  'ClusterRoleBinding',
].map(kind => ({ group: 'rbac.authorization.k8s.io', kind }));

/** Read on every estate. */
export const BASE_KINDS: GroupKind[] = [
  ...FRAMEWORKS.flatMap(({ kinds }) => kinds),
  ...RBAC_KINDS,
  NAMESPACE,
  EVENT,
];

/** The kinds of the optional frameworks that none of these APIs uses. It does not matter if they cannot be read. */
export function unusedKinds(apis: { type: ApiType }[]): GroupKind[] {
  return FRAMEWORKS.filter(
    ({ isOptional, type }) =>
      isOptional && !apis.some(api => api.type === type),
  ).flatMap(({ kinds }) => kinds);
}

/** Whether objects of this kind say which other kinds to read. */
export const namesKinds = (kind: GroupKind): boolean =>
  FRAMEWORKS.some(({ definitionKind, essentialKinds }) =>
    [definitionKind, ...essentialKinds].some(own => isSameKind(own, kind)),
  );

/** The kinds of an estate's composed APIs, and all that their Compositions and instances refer to. Never Secrets. */
export function composedKinds(
  items: Observed[],
  plainCrds: GroupKind[],
): GroupKind[] {
  const kinds = items.flatMap(item =>
    item.type === 'definition' && frameworkOf(item.definition).composes
      ? [
          item.definition,
          compositeOf(item.definition),
          ...(item.definition.childKinds ?? []),
        ]
      : [],
  );
  const plain = new Set(plainCrds.map(kindKey));
  for (const kind of kinds) plain.delete(kindKey(kind));
  for (const item of items) {
    // A plain CRD may have a field named resourceRef that means something else.
    if (item.type === 'resource' && !plain.has(kindKey(item)))
      kinds.push(...item.children);
    if (item.type === 'composition') kinds.push(...item.composes);
  }
  return uniqueBy(kinds, kindKey)
    .filter(kind => !isSameKind(kind, SECRET))
    .map(({ group, kind }) => ({ group, kind }));
}
