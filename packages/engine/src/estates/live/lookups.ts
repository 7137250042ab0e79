// Decides how to read the children that a framework's label does not select.
import type { Reference } from '../../model/observation';
import { unique } from '../../util/json/values';
import type { ServedKind } from './Discovery';
import { nameSelector, type Target } from './targets';

/** How many watches an estate's lookups may have. Each kind that needs one has at least one. */
export const MAX_LOOKUPS = 100;

const NAMESPACE_NAME = /^[a-z0-9][a-z0-9-]{0,62}$/;
/** What the API server allows in any kind's name. */
const OBJECT_NAME = /^(?!\.\.?$)[^/%\p{Cc}]{1,253}$/u;

/** The children of one kind that have to be looked up. */
export interface Wanted {
  /** The target that selects the kind by label. */
  target: Target;
  children: Reference[];
  /** Whether the kind is now read by more than names. */
  isWide: boolean;
}

/** Where a child would be. A reference without a namespace means its parent's. */
export function locate(
  { group, kind, namespace, name }: Reference,
  parent: Reference,
  { namespaced }: ServedKind,
): Reference {
  return {
    group,
    kind,
    namespace: namespaced ? (namespace ?? parent.namespace) : undefined,
    name,
  };
}

/** Anyone who can edit a request can write a reference. One that the server would refuse must not fail its whole kind. */
export const canExist = (
  { namespace = '', name = '' }: Reference,
  { namespaced }: ServedKind,
): boolean =>
  OBJECT_NAME.test(name) && (!namespaced || NAMESPACE_NAME.test(namespace));

function lookupOf(
  { key, kind, collection }: Target,
  { namespace, name }: NonNullable<Target['within']>,
): Target {
  const base = kind.path.slice(0, -kind.plural.length);
  return {
    key: [key, namespace, name].join('/'),
    kind,
    within: { namespace, name },
    collection: {
      path: namespace
        ? `${base}namespaces/${namespace}/${kind.plural}`
        : kind.path,
      fieldSelector: name && nameSelector(name),
      metadataOnly: collection.metadataOnly,
    },
  };
}

/** Each child by its name. If that takes too many watches, their namespaces, or else the whole kind. */
export function lookupsFor(wanted: Wanted[]): Target[] {
  const lookups: Target[] = [];
  wanted
    .toSorted((a, b) => a.children.length - b.children.length)
    .forEach(({ target, children, isWide }, index) => {
      const share = (MAX_LOOKUPS - lookups.length) / (wanted.length - index);
      const namespaces = unique(children.map(({ namespace }) => namespace));
      // A number that hovers around the limit must not have the kind listed again and again.
      const scopes = [
        children.length <= (isWide ? share / 2 : share) && children,
        namespaces.length <= share &&
          namespaces.map(namespace => ({ namespace })),
      ].find(Boolean) || [{}];
      lookups.push(...scopes.map(scope => lookupOf(target, scope)));
    });
  return lookups;
}
