import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { NotFoundError } from '@backstage/errors';
import {
  explainInstance,
  reportApi,
  reportEstate,
  withReviewStatus,
  type ReviewContext,
  type PlatformApi,
} from 'api-readiness-engine/internal';
import {
  apiReadinessDetailsReadPermission,
  apiReadinessReadPermission,
  apiReadinessRefreshPermission,
  type Api,
  type ApisQuery,
  type Estate,
  type Instance,
  type InstancesQuery,
  type Page,
  type PageQuery,
  type PlatformRecord,
  type PlatformStatus,
  type RecordsQuery,
} from 'backstage-plugin-api-readiness-common';
import type { Settings } from '../config/settings';
import { matching, type RowFilter } from '../database/filter';
import type { Stores } from '../database/openStores';
import { Authorizer } from '../permissions/Authorizer';
import {
  withholdError,
  withholdFromApi,
  type MayRead,
} from '../permissions/withhold';
import { decodeCursor, DEFAULT_LIMIT, encodeCursor, pageOf } from './paging';
import type { ReadinessReader, ReadinessState } from './ReadinessReader';

interface Dependencies {
  reader: ReadinessReader;
  settings: Settings;
  stores: Stores;
  refresh(): Promise<void>;
  authorizer: Authorizer;
}

type Visible = ReadinessState &
  Pick<ReviewContext, 'reviews'> & { mayRead: MayRead };

function presentApi(
  api: PlatformApi,
  { platform, statuses, reviews, mayRead }: Visible,
  withSchema: boolean,
): Api {
  const report = withReviewStatus(reportApi(api, platform, statuses), {
    platform,
    reviews,
    now: new Date(),
  });
  return {
    ...withholdFromApi(report, mayRead),
    schema: withSchema ? api.definition?.schema : undefined,
  };
}

function presentEstate(
  status: Visible['statuses'][number],
  { platform, mayRead }: Visible,
): Estate {
  return withholdError(
    reportEstate(status, platform),
    mayRead({ estate: status.name }),
  );
}

/** What a caller may read of APIs, estates, records and instances, as far as their permissions go. */
export class AuthorizedReadiness {
  constructor(private readonly deps: Dependencies) {}

  async listApis(
    query: ApisQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<Api>> {
    const visible = await this.#read(credentials);
    const page = pageOf(visible.platform.apis, api => api.id, query);
    return {
      ...page,
      items: page.items.map(api =>
        presentApi(api, visible, query.include === 'schema'),
      ),
    };
  }

  async getApi(
    id: string,
    query: Pick<ApisQuery, 'include'>,
    credentials: BackstageCredentials,
  ): Promise<Api> {
    const visible = await this.#read(credentials);
    const api = visible.platform.apis.find(candidate => candidate.id === id);
    if (!api) throw new NotFoundError(`No API has the id "${id}"`);
    return presentApi(api, visible, query.include === 'schema');
  }

  async listEstates(
    query: PageQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<Estate>> {
    const visible = await this.#read(credentials);
    const page = pageOf(visible.statuses, status => status.name, query);
    return {
      ...page,
      items: page.items.map(status => presentEstate(status, visible)),
    };
  }

  async getEstate(
    name: string,
    credentials: BackstageCredentials,
  ): Promise<Estate> {
    const visible = await this.#read(credentials);
    const status = visible.statuses.find(candidate => candidate.name === name);
    if (!status) throw new NotFoundError(`No estate is named "${name}"`);
    return presentEstate(status, visible);
  }

  async listRecords(
    { api, key, ...query }: RecordsQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<PlatformRecord>> {
    await this.deps.authorizer.require(apiReadinessReadPermission, credentials);
    const records = (await this.deps.reader.platform()).records
      .filter(
        record =>
          api === undefined ||
          record.apis.includes(api) ||
          record.relatedApis.includes(api),
      )
      .filter(record => key === undefined || record.key === key);
    const page = pageOf(records, record => record.key, query);
    return key === undefined
      ? { ...page, items: page.items.map(({ body, ...record }) => record) }
      : page;
  }

  async getPlatform(
    credentials: BackstageCredentials,
  ): Promise<PlatformStatus> {
    const { platform, readAt, mayRead } = await this.#read(credentials);
    const repositories = platform.repositories.map(repository =>
      withholdError(
        { ...repository, readAt: readAt.get(repository.name) },
        mayRead({}),
      ),
    );
    return { repositories, pins: platform.pins, problems: platform.problems };
  }

  async listInstances(
    query: InstancesQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<Instance>> {
    const { api, estate, namespace, state } = query;
    const grant = await this.deps.authorizer.grant(
      apiReadinessDetailsReadPermission,
      credentials,
    );
    const { platform, statuses } = await this.deps.reader.state();
    const configured: RowFilter = {
      column: 'estate',
      values: statuses.map(status => status.name),
    };
    const after =
      query.cursor === undefined ? undefined : decodeCursor(query.cursor);
    const { items, total, lastKey } = await this.deps.stores.instances.page(
      matching({ api, estate, namespace, state }, [
        configured,
        ...grant.filters(platform.apis),
      ]),
      query.limit ?? DEFAULT_LIMIT,
      after,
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
          this.deps.settings.redact,
        ),
      })),
      nextCursor: lastKey && encodeCursor(lastKey),
      total,
      restricted: grant.isRestricted || undefined,
    };
  }

  async refresh(credentials: BackstageCredentials): Promise<void> {
    await this.deps.authorizer.require(
      apiReadinessRefreshPermission,
      credentials,
    );
    await this.deps.refresh();
  }

  async #read(credentials: BackstageCredentials): Promise<Visible> {
    const { authorizer, reader } = this.deps;
    const [grant, state, reviews] = await Promise.all([
      authorizer.requireAndGrant(
        apiReadinessReadPermission,
        apiReadinessDetailsReadPermission,
        credentials,
      ),
      reader.state(),
      reader.reviews(),
    ]);
    return { ...state, reviews, mayRead: grant.allows };
  }
}
