import {
  isOld,
  type Api,
  type Readiness,
} from 'backstage-plugin-api-readiness-common/internal';
import { WORST_FIRST } from '../common/urgency';

export type NamedReadiness = Readiness & { name: string };

/** An API's estates, the most urgent first. */
export const byUrgency = (estates: Api['estates']): NamedReadiness[] =>
  Object.entries(estates)
    .map(([name, readiness]) => ({ ...readiness, name }))
    .sort(
      (a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict),
    );

/** Folds the estates that say the same to a requester. Usable ones do, however many instances each has. */
export const foldEstates = (estates: Api['estates']): NamedReadiness[][] => [
  ...Map.groupBy(byUrgency(estates), estate =>
    JSON.stringify([
      estate.verdict,
      estate.verdict === 'usable' || estate.reason,
      estate.lastKnown,
      isOld(estate.observedAt),
    ]),
  ).values(),
];
