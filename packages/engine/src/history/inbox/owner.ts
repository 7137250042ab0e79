/** What a user owns. */
export interface Owner {
  refs: string[];
  /** What has no owner falls to those who may review it. */
  takesOwnerless: boolean;
}

/** Whether something with these owners is the user's to deal with. Without `owner`, everything is. */
export const isOwnedBy = (
  owner: Owner | undefined,
  owners: string[],
): boolean =>
  !owner ||
  (owners.length === 0
    ? owner.takesOwnerless
    : owners.some(ref => owner.refs.includes(ref)));
