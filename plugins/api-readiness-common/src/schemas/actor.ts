import { z } from 'zod';

/** Who can take a next step. @public */
export const actorSchema = z.enum(['requester', 'platform', 'vendor']);
/** @public */
export type Actor = z.infer<typeof actorSchema>;

/** Who acts, and what they are called in a next step. */
export interface Party {
  actor: Actor;
  label: string;
}

export const REQUESTERS: Party = { actor: 'requester', label: 'Requesters' };

/** Who acts for the platform on an API. A next step is for anyone to read, so it names a team and never a person. */
export function ownerParty(owner: string | undefined): Party {
  if (!owner) return { actor: 'platform', label: 'Platform team' };
  return {
    actor: 'platform',
    label: /^user:/i.test(owner)
      ? "The API's owner"
      : `Owner (${owner.replace(/^.*[:/]/, '')})`,
  };
}
