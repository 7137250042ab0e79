import { NotFoundError } from '@backstage/errors';
import {
  explainInstance,
  readinessOn,
  reportApi,
  reportEstate,
  reportIncidents,
  withReviewStatus,
  type Cause,
  type PlatformApi,
  type Redactor,
  type ReviewContext,
} from 'api-readiness-engine';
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
import { matching, type RowFilter } from '../../state/filter';
import type { InstanceStore } from '../../state/InstanceStore';
import type { Teams } from '../../permissions/Teams';
import {
  readableIncident,
  withholdFromApi,
  withholdFromEstate,
  withholdFromPlatform,
  type MayRead,
} from '../../permissions/withhold';
import type {
  ReadinessReader,
  ReadinessState,
} from '../../state/ReadinessReader';
import { findApi } from '../lookup';
import {
  decodeCursor,
  DEFAULT_LIMIT,
  encodeCursor,
  mapPage,
  pageOf,
} from '../paging';
import { findApis, overviewEntryOf } from './findApis';
import type { IncidentInstances } from './IncidentInstances';

type ApiContext = Pick<ReviewContext, 'platform' | 'statuses' | 'reviews'>;

function presentApi(
  api: PlatformApi,
  { platform, statuses, reviews }: ApiContext,
  { include }: Pick<ApisQuery, 'include'>,
  mayRead: MayRead,
): Api {
  const reviewed = withReviewStatus(reportApi(api, platform, statuses), {
    platform,
    statuses,
    reviews,
    now: new Date(),
  });
  return {
    ...withholdFromApi(reviewed, mayRead),
    schema: include === 'schema' ? api.definition?.schema : undefined,
  };
}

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
  { statuses }: ReadinessState,
  readable: RowFilter | undefined,
): [filter: RowFilter, limit: number, after: string | undefined] {
  return [
    matching({ api, estate, namespace, state }, [
      { column: 'estate', values: statuses.map(status => status.name) },
      readable,
    ]),
    limit ?? DEFAULT_LIMIT,
    cursor === undefined ? undefined : decodeCursor(cursor),
  ];
}

/** APIs, estates, records and instances, without the details that the caller may not read. */
export class ReadinessService {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly instances: InstanceStore,
    private readonly incidents: IncidentInstances,
    private readonly teams: Teams,
    private readonly redact: Redactor,
    private readonly causes: readonly Cause[],
  ) {}

  /** Builds reports only for the rows that are shown. */
  async getOverview(query: OverviewQuery, mayRead: MayRead): Promise<Overview> {
    const state = await this.reader.state();
    const { platform, statuses } = state;
    const byName = new Map(statuses.map(status => [status.name, status]));
    return buildOverview(
      {
        apis: platform.apis.map(api => overviewEntryOf({ api })),
        found: (await findApis(state, query)).map(overviewEntryOf),
        estates: statuses.map(status =>
          withholdFromEstate(
            reportEstate(status, { ...platform, apis: [] }),
            mayRead,
          ),
        ),
        platform: withholdFromPlatform(statusOf(state), mayRead),
        incidents: reportIncidents(statuses)
          .slice(0, DEFAULT_LIMIT)
          .map(incident => readableIncident(incident, platform, mayRead)),
        readinessOf({ id }, estate) {
          const status = byName.get(estate);
          return status && readinessOn(status, id);
        },
      },
      query,
    );
  }

  async listApis(query: ApisQuery, mayRead: MayRead): Promise<Page<Api>> {
    const context = await this.#apiContext();
    return mapPage(
      pageOf(await findApis(context, query), ({ api }) => api.id, query),
      ({ api, match }) => ({
        ...presentApi(api, context, query, mayRead),
        match,
      }),
    );
  }

  async getApi(
    id: string,
    query: Pick<ApisQuery, 'include'>,
    mayRead: MayRead,
  ): Promise<Api> {
    const context = await this.#apiContext();
    return presentApi(findApi(context.platform, id), context, query, mayRead);
  }

  async listEstates(query: PageQuery, mayRead: MayRead): Promise<Page<Estate>> {
    const { platform, statuses } = await this.reader.state();
    return mapPage(
      pageOf(statuses, status => status.name, query),
      status => withholdFromEstate(reportEstate(status, platform), mayRead),
    );
  }

  async getEstate(name: string, mayRead: MayRead): Promise<Estate> {
    const { platform, statuses } = await this.reader.state();
    const status = statuses.find(candidate => candidate.name === name);
    if (!status) throw new NotFoundError(`No estate is named "${name}"`);
    return withholdFromEstate(reportEstate(status, platform), mayRead);
  }

  async listIncidents(
    query: PageQuery,
    mayRead: MayRead,
  ): Promise<Page<Incident>> {
    const { platform, statuses } = await this.reader.state();
    return mapPage(
      pageOf(reportIncidents(statuses), ({ id }) => id, query),
      incident => readableIncident(incident, platform, mayRead),
    );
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

  async getPlatform(mayRead: MayRead): Promise<PlatformStatus> {
    return withholdFromPlatform(statusOf(await this.reader.state()), mayRead);
  }

  async listInstances(
    query: InstancesQuery,
    readable: RowFilter | undefined,
  ): Promise<Page<Instance>> {
    const current = await this.reader.state();
    const { platform, statuses } = current;
    const { items, ...page } = await this.#pageOfInstances(
      query,
      current,
      readable,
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
      ...page,
      restricted: readable && true,
    };
  }

  async listInstanceRefs(
    query: ScopeQuery,
    readable: RowFilter | undefined,
  ): Promise<Page<InstanceRef>> {
    const { lastKey, ...page } = await this.instances.pageOfRefs(
      ...selectionOf(query, await this.reader.state(), readable),
    );
    const teams = await this.teams.teamsOf(page.items);
    return {
      ...page,
      items: page.items.map((item, index) => ({ ...item, team: teams[index] })),
      nextCursor: lastKey && encodeCursor(lastKey),
      restricted: readable && true,
    };
  }

  async #pageOfInstances(
    query: InstancesQuery,
    current: ReadinessState,
    readable: RowFilter | undefined,
  ): Promise<Page<Instance>> {
    const { incident, name } = query;
    const [filter, limit, after] = selectionOf(query, current, readable);
    if (incident !== undefined) {
      const all = await this.incidents.list(incident, current, filter, name);
      return pageOf(all, ({ id }) => id, query);
    }
    const { lastKey, ...page } = await this.instances.page(
      filter,
      limit,
      after,
      name,
    );
    return { ...page, nextCursor: lastKey && encodeCursor(lastKey) };
  }

  async #apiContext(): Promise<ApiContext> {
    const state = await this.reader.state();
    return { ...state, reviews: await this.reader.reviews(state.platform) };
  }
}
