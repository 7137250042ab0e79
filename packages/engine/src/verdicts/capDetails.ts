// Permission to read details is given by namespace, so a cap must not lose those past it.
import type { FindingDetail } from 'backstage-plugin-api-readiness-common';

export const MAX_DETAILS = 20;

/** The details that did not fit. */
export interface PastCap<D extends FindingDetail = FindingDetail> {
  cap: number;
  details: D[];
}

/** A finding or an incident, as an assessment holds it. */
export interface Capped<D extends FindingDetail = FindingDetail> {
  details?: D[];
  detailsOmitted?: number;
  detailsWithheld?: boolean;
  /** Never shown. `readableDetails` and `withoutPastCap` remove it. */
  pastCap?: PastCap<D>;
}

export function capDetails<D extends FindingDetail>(
  details: D[],
  cap = MAX_DETAILS,
): Capped<D> {
  if (details.length <= cap) return { details };

  return {
    details: details.slice(0, cap),
    detailsOmitted: details.length - cap,
    pastCap: { cap, details: details.slice(cap) },
  };
}

export function withoutPastCap<T extends Capped>(subject: T): T {
  if (!subject.pastCap) return subject;
  const shown = { ...subject };
  delete shown.pastCap;
  return shown;
}

/** Leaves out the details that may not be read, says that it did, and only then applies the cap. */
export function readableDetails<T extends Capped>(
  subject: T,
  mayRead: (detail: FindingDetail & { api?: string }) => boolean,
): T {
  const { details = [], pastCap } = subject;
  if (details.every(mayRead)) return withoutPastCap(subject);
  const allowed = [...details, ...(pastCap?.details ?? [])].filter(mayRead);
  const shown = allowed.slice(0, pastCap?.cap);
  return {
    ...withoutPastCap(subject),
    details: shown.length > 0 ? shown : undefined,
    detailsOmitted: allowed.length - shown.length || undefined,
    detailsWithheld: true,
  };
}
