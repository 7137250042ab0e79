import type {
  Incident,
  SetupChange,
} from 'backstage-plugin-api-readiness-common';
import { uniqueBy } from '../../util/json/values';
import type { EstateAssessment } from '../types';
import { recentChanges } from './knownParts';

const WINDOW = 60 * 60_000;
/** A change that nothing dates may be seen only after its first effect. */
const WATCH_DELAY = 10_000;
const MAX_SUSPECTS = 5;

/** A pin does nothing until it reaches the estate, and is then a package's change. */
function isJustBefore({ type, at, after }: SetupChange, since: string) {
  const start = Date.parse(since);
  const earliest = Date.parse(after ?? at);
  return (
    type !== 'pin' &&
    earliest >= start - WINDOW &&
    earliest <= start &&
    Date.parse(at) <= start + WATCH_DELAY
  );
}

/** The incidents, each with the changes just before it began. It keeps them for as long as it lasts. */
export function withSuspects(
  assessment: EstateAssessment,
  previous: Incident[] = [],
): Incident[] {
  if (assessment.incidents.length === 0) return [];
  const recent = recentChanges(assessment);
  return assessment.incidents.map(incident => {
    const { id, since } = incident;
    if (!since) return incident;
    const kept = previous.find(known => known.id === id)?.suspects ?? [];
    const found = [
      ...kept.map(change => ({ change, apis: () => [change.api] })),
      ...recent,
    ].flatMap(({ change, apis }) => {
      const api =
        isJustBefore(change, since) &&
        apis().find(one => incident.apis.includes(one));
      return api ? { ...change, api } : [];
    });
    const suspects = uniqueBy(found, change => change.id)
      .sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
      .slice(0, MAX_SUSPECTS);
    return suspects.length > 0 ? { ...incident, suspects } : incident;
  });
}
