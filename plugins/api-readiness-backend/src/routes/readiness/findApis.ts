import {
  profileOf,
  readinessOn,
  searchApis,
  type FoundApi,
  type PlatformApi,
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

function entryOf(api: PlatformApi) {
  const { id, kind, label, settings, knowledge } = api;
  const { owner } = settings;
  return { id, kind, label, owner, ...profileOf(api), ...knowledge };
}

/** An API is the same object until Git or a definition changes, and verdicts change far more often. */
const ENTRIES = new WeakMap<PlatformApi, ReturnType<typeof entryOf>>();

/** What the overview needs of an API, without the cost of its report. */
export function overviewEntryOf({ api, match }: FoundApi) {
  const entry = ENTRIES.get(api) ?? entryOf(api);
  ENTRIES.set(api, entry);
  return match ? { ...entry, match } : entry;
}
