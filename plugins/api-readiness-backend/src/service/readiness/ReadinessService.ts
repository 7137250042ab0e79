import { NotFoundError } from '@backstage/errors';
import {
  explainInstance,
  readinessOn,
  reportApi,
  reportEstate,
  reportIncidents,
  searchApis,
  withReviewStatus,
  type Cause,
  type Platform,
  type PlatformApi,
  type Redactor,
  type ReviewContext,
} from 'api-readiness-engine/internal';
import {
  buildOverview,
  type Api,
  type ApisQuery,
  type Estate,
  type Incident,
  type Instance,
  type InstanceRef,
  type InstancesQuery,
  type Overview,
  type OverviewQuery,
  type Page,
  type PageQuery,
  type PlatformRecord,
  type PlatformStatus,
  type RecordsQuery,
  type ScopeQuery,
} from 'backstage-plugin-api-readiness-common/internal';
import {
  matching,
  type AccessFilters,
  type RowFilter,
} from '../../database/filter';
import type { InstanceStore } from '../../database/InstanceStore';
import { findApi } from '../lookup';
import {
  decodeCursor,
  DEFAULT_LIMIT,
  encodeCursor,
  mapPage,
  pageOf,
} from '../paging';
import type { ReadinessReader, ReadinessState } from '../ReadinessReader';

type ApiContext = Pick<ReviewContext, 'platform' | 'statuses' | 'reviews'>;

function presentApi(
  api: PlatformApi,
  { platform, statuses, reviews }: ApiContext,
  { include }: Pick<ApisQuery, 'include'>,
): Api {
  return {
    ...withReviewStatus(reportApi(api, platform, statuses), {
      platform,
      statuses,
      reviews,
      now: new Date(),
    }),
    schema: include === 'schema' ? api.definition?.schema : undefined,
  };
}

const ownersOf = ({ apis }: Platform) =>
  new Map(apis.map(api => [api.id, api.settings.owner]));

function statusOf({ platform, readAt }: ReadinessState): PlatformStatus {
  return {
    repositories: platform.repositories.map(repository => ({
      ...repository,
      readAt: readAt.get(repository.name),
    })),
    pins: platform.pins,
    problems: platform.problems,
    setAside: platform.setAside,
  };
}

/** Which of the stored instances a query asks for. Estates that left the config are left out. */
function selectionOf(
  { api, estate, namespace, state, cursor, limit }: InstancesQuery,
  { platform, statuses }: ReadinessState,
  accessFilters: AccessFilters,
): [filter: RowFilter, limit: number, after: string | undefined] {
  return [
    matching({ api, estate, namespace, state }, [
      { column: 'estate', values: statuses.map(status => status.name) },
      ...accessFilters(platform.apis),
    ]),
    limit ?? DEFAULT_LIMIT,
    cursor === undefined ? undefined : decodeCursor(cursor),
  ];
}

/** APIs, estates, records and instances, with every detail included. */
export class ReadinessService {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly instances: InstanceStore,
    private readonly redact: Redactor,
    private readonly causes: readonly Cause[],
  ) {}

  /** It reports only the rows that are shown. With each API's owner, which decides who may read its details. */
  async getOverview(query: OverviewQuery): Promise<{
    overview: Overview;
    owners: Map<string, string | undefined>;
  }> {
    const state = await this.reader.state();
    const { platform, statuses } = state;
    const byName = new Map(statuses.map(status => [status.name, status]));
    const search = (q: string) =>
      searchApis(platform, q).map(({ api, match }) => {
        const { id, kind, label, settings, knowledge } = api;
        return { id, kind, label, owner: settings.owner, match, ...knowledge };
      });
    const apis = search('');
    const overview = buildOverview(
      {
        apis,
        found: query.q ? search(query.q) : apis,
        estates: statuses.map(status =>
          reportEstate(status, { ...platform, apis: [] }),
        ),
        platform: statusOf(state),
        incidents: reportIncidents(statuses).slice(0, DEFAULT_LIMIT),
        readinessOf({ id }, estate) {
          const status = byName.get(estate);
          return status && readinessOn(status, id);
        },
      },
      query,
    );
    return { overview, owners: ownersOf(platform) };
  }

  async listApis(query: ApisQuery): Promise<Page<Api>> {
    const context = await this.#apiContext();
    return mapPage(
      pageOf(
        searchApis(context.platform, query.q ?? ''),
        ({ api }) => api.id,
        query,
      ),
      ({ api, match }) => ({ ...presentApi(api, context, query), match }),
    );
  }

  async getApi(id: string, query: Pick<ApisQuery, 'include'>): Promise<Api> {
    const context = await this.#apiContext();
    return presentApi(findApi(context.platform, id), context, query);
  }

  async listEstates(query: PageQuery): Promise<Page<Estate>> {
    const { platform, statuses } = await this.reader.state();
    return mapPage(
      pageOf(statuses, status => status.name, query),
      status => reportEstate(status, platform),
    );
  }

  async getEstate(name: string): Promise<Estate> {
    const { platform, statuses } = await this.reader.state();
    const status = statuses.find(candidate => candidate.name === name);
    if (!status) throw new NotFoundError(`No estate is named "${name}"`);
    return reportEstate(status, platform);
  }

  /** With each API's owner, which decides who may read its details. */
  async listIncidents(query: PageQuery): Promise<{
    page: Page<Incident>;
    owners: Map<string, string | undefined>;
  }> {
    const { platform, statuses } = await this.reader.state();
    return {
      page: pageOf(reportIncidents(statuses), ({ id }) => id, query),
      owners: ownersOf(platform),
    };
  }

  async listRecords({
    api,
    key,
    ...query
  }: RecordsQuery): Promise<Page<PlatformRecord>> {
    const records = (await this.reader.platform()).records
      .filter(
        record =>
          api === undefined ||
          record.apis.includes(api) ||
          record.relatedApis.includes(api),
      )
      .filter(record => key === undefined || record.key === key);
    const page = pageOf(records, record => record.key, query);
    return key === undefined
      ? mapPage(page, ({ body, ...record }) => record)
      : page;
  }

  async getPlatform(): Promise<PlatformStatus> {
    return statusOf(await this.reader.state());
  }

  async listInstances(
    query: InstancesQuery,
    accessFilters: AccessFilters,
  ): Promise<Page<Instance>> {
    const current = await this.reader.state();
    const { platform, statuses } = current;
    const { items, total, lastKey } = await this.instances.page(
      ...selectionOf(query, current, accessFilters),
      query.name,
    );
    const unreadable = new Set(
      statuses.filter(status => status.error).map(status => status.name),
    );
    return {
      items: items.map(instance => ({
        ...instance,
        stale: unreadable.has(instance.estate) || undefined,
        diagnosis: explainInstance(
          instance,
          platform,
          this.redact,
          this.causes,
        ),
      })),
      nextCursor: lastKey && encodeCursor(lastKey),
      total,
    };
  }

  async listInstanceRefs(
    query: ScopeQuery,
    accessFilters: AccessFilters,
  ): Promise<Page<InstanceRef>> {
    const { lastKey, ...page } = await this.instances.pageOfRefs(
      ...selectionOf(query, await this.reader.state(), accessFilters),
    );
    return { ...page, nextCursor: lastKey && encodeCursor(lastKey) };
  }

  async #apiContext(): Promise<ApiContext> {
    const [state, reviews] = await Promise.all([
      this.reader.state(),
      this.reader.reviews(),
    ]);
    return { ...state, reviews };
  }
}
