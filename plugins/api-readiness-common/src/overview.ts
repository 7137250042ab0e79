import type { Api } from './schemas/api';
import type { Estate } from './schemas/estate';
import type { Incident } from './schemas/incident';
import type { Overview, OverviewQuery, OverviewRow } from './schemas/overview';
import type { ApiProfile } from './schemas/profile';
import { verdictSchema, type Readiness } from './schemas/verdict';
import { labelOfApi } from './wording';

/** More than this many cells at once make typing in the search lag. */
const CELLS_PER_PAGE = 300;

type ListedApi = Pick<Api, 'id' | 'kind' | 'label' | 'owner' | 'match'> &
  ApiProfile &
  Partial<Record<keyof OverviewRow['counts'], unknown[]>>;

interface OverviewParts<T> extends Pick<Overview, 'platform' | 'incidents'> {
  apis: T[];
  /** The APIs that match the search `q`. */
  found: T[];
  estates: Estate[];
  readinessOf(api: T, estate: string): Readiness | undefined;
}

/** Filters the APIs, and cuts everything down to what the overview shows. */
export function buildOverview<T extends ListedApi>(
  { apis, found, estates, platform, incidents, readinessOf }: OverviewParts<T>,
  query: OverviewQuery,
): Overview {
  const owners = [...new Set(apis.flatMap(api => api.owner ?? []))].sort();
  const names = estates.map(({ name }) => name);
  // Ignore an unknown filter value: a bookmarked link may name an owner or estate that is gone.
  const owner = owners.find(known => known === query.owner);
  const estate = names.find(known => known === query.estate);
  const verdict =
    names.length > 0 &&
    verdictSchema.options.find(known => known === query.verdict);
  const columns = estate ? [estate] : names;
  const isListed = (api: T) => !(api.internal && query.internal === 'hide');
  const matching = found.filter(
    api =>
      isListed(api) &&
      (!owner || api.owner === owner) &&
      (!verdict ||
        columns.some(name => readinessOf(api, name)?.verdict === verdict)),
  );
  const limit =
    (query.pages ?? 1) *
    Math.min(50, Math.max(10, Math.floor(CELLS_PER_PAGE / columns.length)));

  const rowOf = (api: T): OverviewRow => ({
    id: api.id,
    kind: api.kind,
    label: api.label,
    title: api.title,
    description: api.description,
    tags: api.tags,
    links: api.links,
    lifecycle: api.lifecycle,
    internal: api.internal,
    match: api.match,
    counts: {
      cautions: api.cautions?.length ?? 0,
      openCriteria: api.openCriteria?.length ?? 0,
      narrowings: api.narrowings?.length ?? 0,
      defects: api.defects?.length ?? 0,
      records: api.records?.length ?? 0,
    },
    estates: Object.fromEntries(
      columns.flatMap(name => {
        const cell = readinessOf(api, name);
        if (!cell) return [];
        const was = cell.lastKnown?.verdict;
        return [[name, { verdict: cell.verdict, reason: cell.reason, was }]];
      }),
    ),
  });
  const byId = new Map(matching.map(api => [api.id, api]));
  const verdictsOf = (incident: Incident) =>
    Object.fromEntries(
      incident.apis.flatMap(id => {
        const api = byId.get(id);
        const cell = api && readinessOf(api, incident.estate);
        return cell ? [[id, cell.verdict]] : [];
      }),
    );
  const failing = new Set(incidents.flatMap(incident => incident.apis));
  return {
    rows: matching.slice(0, limit).map(rowOf),
    columns,
    matching: matching.length,
    total: apis.filter(isListed).length,
    owners,
    estates: estates.map(({ apis: _, ...rest }) => rest),
    platform,
    incidents: incidents.map(incident => ({
      ...incident,
      verdicts: verdictsOf(incident),
    })),
    labels: Object.fromEntries(
      apis
        .filter(({ id }) => failing.has(id))
        .map(api => [api.id, labelOfApi(api)]),
    ),
  };
}
