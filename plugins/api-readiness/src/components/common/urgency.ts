import type { Verdict } from 'backstage-plugin-api-readiness-common/internal';

export const WORST_FIRST: Verdict[] = [
  'blocked',
  'degraded',
  'unknown',
  'unproven',
  'usable',
  'not-installed',
];

/** Where a request has the best chance comes first. */
export const BEST_FIRST: Verdict[] = [
  'usable',
  'unproven',
  'degraded',
  'blocked',
  'unknown',
  'not-installed',
];
