import { z } from 'zod';

/** Who can take a next step. @public */
export const actorSchema = z.enum(['requester', 'platform', 'vendor']);
/** @public */
export type Actor = z.infer<typeof actorSchema>;

/** An actor, and the name that a next step shows for them. */
export interface Party {
  actor: Actor;
  label: string;
}

export const REQUESTERS: Party = { actor: 'requester', label: 'Requesters' };

/** The party that acts for an API's owner. Anyone can read a next step, so it names a team and never a person. */
export function ownerParty(owner: string | undefined): Party {
  if (!owner) return { actor: 'platform', label: 'Platform team' };
  return {
    actor: 'platform',
    label: /^user:/i.test(owner)
      ? "The API's owner"
      : `Owner (${owner.replace(/^.*[:/]/, '')})`,
  };
}
