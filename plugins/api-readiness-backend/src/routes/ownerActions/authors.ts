import { NotAllowedError } from '@backstage/errors';
import {
  apisOf,
  listOf,
  ownersByApi,
  type Platform,
} from 'api-readiness-engine';
import type { OwnerAction } from 'backstage-plugin-api-readiness-common/internal';
import type { Access } from '../../permissions/Access';

export interface Author {
  user: string;
  /** Only an owner gets a pull request. */
  isOwner: boolean;
}

/** The ids of the APIs and set-aside definitions that the user owns, and of those that nobody does. */
export function apisByOwnership(
  platform: Platform,
  { ownershipRefs }: Access,
): Record<'owned' | 'ownerless', string[]> {
  const apis = ownershipRefs ? [...ownersByApi(platform)] : [];
  const idsWhere = (test: (owners: string[]) => boolean) =>
    apis.filter(([, owners]) => test(owners)).map(([id]) => id);
  return {
    owned: idsWhere(owners =>
      owners.some(owner => ownershipRefs?.includes(owner)),
    ),
    ownerless: idsWhere(owners => owners.length === 0),
  };
}

/**
 * Only an owner may use the portal's token, whatever the policy says. An API without an owner gets a patch.
 *
 * @throws NotAllowedError
 */
export function authorOf(
  action: OwnerAction,
  platform: Platform,
  access: Access,
): Author {
  const user = access.requireUser();
  const { owned, ownerless } = apisByOwnership(platform, access);
  const others = apisOf(action).filter(id => !owned.includes(id));
  if (others.every(id => ownerless.includes(id)))
    return { user, isOwner: others.length === 0 };

  const ownersOf = ownersByApi(platform);
  const owners = new Set(others.flatMap(id => ownersOf.get(id) ?? []));
  throw new NotAllowedError(
    `Only the API's owner, or a member of it, may change the API's register entries or records${owners.size > 0 ? `. Ask ${listOf([...owners])}` : ''}`,
  );
}
