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
  /** Never shown to a reader. */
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
