import {
  profileOf,
  readinessOn,
  searchApis,
  type FoundApi,
} from 'api-readiness-engine';
import type { ApisQuery } from 'backstage-plugin-api-readiness-common/internal';
import type { ReadinessState } from '../../state/ReadinessReader';

/** The APIs that a query asks for, the best first. A finding's details are not searched, so every reader gets the same. */
export function findApis(
  { platform, statuses }: Pick<ReadinessState, 'platform' | 'statuses'>,
  { q = '', internal }: Pick<ApisQuery, 'q' | 'internal'>,
): Promise<FoundApi[]> {
  return searchApis(platform, q, {
    isListed: ({ settings }) => !(settings.internal && internal === 'hide'),
    findingsOf: ({ id }) =>
      statuses.flatMap(status =>
        readinessOn(status, id).findings.map(({ message }) => message),
      ),
  });
}

/** What the overview needs of an API, without the cost of its report. */
export function overviewEntryOf({ api, match }: FoundApi) {
  const { id, kind, label, settings, knowledge } = api;
  const { owner } = settings;
  return { id, kind, label, owner, match, ...profileOf(api), ...knowledge };
}
