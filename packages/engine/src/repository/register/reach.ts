// On which estates, and until when, a defect applies.
import type { Defect } from 'backstage-plugin-api-readiness-common';

export type Reach = Pick<Defect, 'estates' | 'until'>;

export const isAmong = (names: string[], name: string) =>
  names.some(other => other.toLowerCase() === name.toLowerCase());

/** A day ends at midnight UTC, so that all replicas and the command agree. */
export const hasRunOut = ({ until }: Reach, now: Date): boolean =>
  until !== undefined && until < now.toISOString().slice(0, 10);

export const isLimited = ({ estates, until }: Reach): boolean =>
  estates !== undefined || until !== undefined;

/** @param estate - If undefined, any estate. */
export const holdsOn = (
  defect: Reach,
  estate: string | undefined,
  now: Date,
): boolean =>
  !hasRunOut(defect, now) &&
  (!defect.estates || estate === undefined || isAmong(defect.estates, estate));
