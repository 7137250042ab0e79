import type { ApiType } from 'backstage-plugin-api-readiness-common/internal';
import { frameworkOf, FRAMEWORKS } from '../ecosystems';
import { uniqueBy } from '../util/json/values';
import { compositeOf, type ApiDefinition } from '../model/definitions';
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

interface TreeKinds {
  /** The kinds of an estate's composed APIs. */
  roots: GroupKind[];
  /** The kinds that their Compositions and instances refer to. */
  referred: GroupKind[];
  /** The definitions that list their children's kinds. */
  listing: ApiDefinition[];
}

export function treeKindsOf(
  items: Observed[],
  plainCrds: GroupKind[],
): TreeKinds {
  const definitions = items.flatMap(item =>
    item.type === 'definition' && frameworkOf(item.definition).composes
      ? item.definition
      : [],
  );
  const roots = definitions.flatMap(one => [one, compositeOf(one)]);
  const listing = definitions.filter(({ childKinds }) => childKinds);
  const plain = new Set(plainCrds.map(kindKey));
  for (const kind of [...roots, ...listedKinds(listing)])
    plain.delete(kindKey(kind));
  const referred = items.flatMap((item): GroupKind[] => {
    if (item.type === 'composition') return item.composes;
    // A plain CRD may have a field named resourceRef that means something else.
    return item.type === 'resource' && !plain.has(kindKey(item))
      ? item.children
      : [];
  });
  return { roots, referred: uniqueBy(referred, kindKey), listing };
}

function listedKinds(definitions: ApiDefinition[]): GroupKind[] {
  return definitions.flatMap(({ childKinds = [] }) => childKinds);
}

/** Every kind that the trees of an estate's composed APIs may have. Never Secrets. */
export function composedKinds({
  roots,
  referred,
  listing,
}: TreeKinds): GroupKind[] {
  return uniqueBy([...roots, ...listedKinds(listing), ...referred], kindKey)
    .filter(kind => !isSameKind(kind, SECRET))
    .map(({ group, kind }) => ({ group, kind }));
}

/** The label that each framework which composes a kind gives to its children. */
export function childLabelsOf(
  kind: GroupKind,
  { referred, listing }: TreeKinds,
): string[] {
  return FRAMEWORKS.flatMap(({ type, controller, childrenOf }) => {
    const kinds = childrenOf
      ? referred
      : listedKinds(listing.filter(definition => definition.type === type));
    return controller && kinds.some(other => isSameKind(other, kind))
      ? controller.childLabel
      : [];
  });
}
