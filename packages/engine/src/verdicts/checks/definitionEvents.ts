import type { FindingDetail } from 'backstage-plugin-api-readiness-common';
import { frameworkOf } from '../../ecosystems';
import { uniqueBy } from '../../util/json/values';
import type { ApiDefinition } from '../../model/definitions';
import type { EstateView } from '../../model/EstateView';

const MAX_EVENTS = 3;

/** When no CRD can be made from a definition, only its events say why. */
export function definitionEvents(
  definition: ApiDefinition,
  view: EstateView,
): FindingDetail[] {
  const { warningsOf, definitionName } = frameworkOf(definition);
  return uniqueBy(
    warningsOf?.(definition, view) ?? [],
    ({ message }) => message,
  )
    .slice(0, MAX_EVENTS)
    .map(({ reason, message }) => ({
      summary: `${definitionName}: Warning event ${reason}`,
      error: message,
    }));
}
