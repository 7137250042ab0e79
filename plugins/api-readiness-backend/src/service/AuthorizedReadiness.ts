import type {
  BackstageCredentials,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import { NotAllowedError, NotFoundError } from '@backstage/errors';
import {
  AuthorizeResult,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import {
  createConditionAuthorizer,
  createConditionTransformer,
  type PermissionRuleset,
} from '@backstage/plugin-permission-node';
import {
  reportApi,
  reportEstate,
  type PlatformApi,
} from 'api-readiness-engine';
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
import type { InstanceFilter, InstanceStore } from '../database/InstanceStore';
import { requirePermission } from '../permissions/check';
import type { DetailsFilter, DetailsScope } from '../permissions/rules';
import {
  toInstanceFilter,
  withholdError,
  withholdFromApi,
  type MayRead,
} from '../permissions/withhold';
import { decodeCursor, DEFAULT_LIMIT, encodeCursor, pageOf } from './paging';
import type { ReadinessReader, ReadinessState } from './ReadinessReader';

interface Dependencies {
  reader: ReadinessReader;
  instances: InstanceStore;
  refresh(): Promise<void>;
  permissions: PermissionsService;
  ruleset: PermissionRuleset<DetailsScope, DetailsFilter>;
}

type Visible = ReadinessState & { mayRead: MayRead };

function presentApi(
  api: PlatformApi,
  { platform, statuses, mayRead }: Visible,
  withSchema: boolean,
): Api {
  return {
    ...withholdFromApi(reportApi(api, platform, statuses), mayRead),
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
    await requirePermission(
      this.deps.permissions,
      apiReadinessReadPermission,
      credentials,
    );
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
    const decision = await this.#detailsDecision(credentials);
    if (decision.result === AuthorizeResult.DENY)
      throw new NotAllowedError(
        `This needs the permission ${apiReadinessDetailsReadPermission.name}`,
      );
    const { platform, statuses } = await this.deps.reader.state();

    const filters = (['api', 'estate', 'namespace', 'state'] as const).flatMap(
      (column): InstanceFilter[] => {
        const value = query[column];
        return value === undefined ? [] : [{ column, values: [value] }];
      },
    );
    const restricted = decision.result === AuthorizeResult.CONDITIONAL;
    if (restricted)
      filters.push(
        toInstanceFilter(
          createConditionTransformer(this.deps.ruleset)(decision.conditions),
          platform.apis,
        ),
      );

    const configured: InstanceFilter = {
      column: 'estate',
      values: statuses.map(status => status.name),
    };
    const after =
      query.cursor === undefined ? undefined : decodeCursor(query.cursor);
    const { items, total, lastKey } = await this.deps.instances.page(
      { allOf: [configured, ...filters] },
      query.limit ?? DEFAULT_LIMIT,
      after,
    );
    const unreadable = new Set(
      statuses.filter(status => status.error).map(status => status.name),
    );
    return {
      items: items.map(instance =>
        unreadable.has(instance.estate)
          ? { ...instance, stale: true }
          : instance,
      ),
      nextCursor: lastKey && encodeCursor(lastKey),
      total,
      restricted: restricted || undefined,
    };
  }

  async refresh(credentials: BackstageCredentials): Promise<void> {
    await requirePermission(
      this.deps.permissions,
      apiReadinessRefreshPermission,
      credentials,
    );
    await this.deps.refresh();
  }

  async #read(credentials: BackstageCredentials): Promise<Visible> {
    const [, decision] = await Promise.all([
      requirePermission(
        this.deps.permissions,
        apiReadinessReadPermission,
        credentials,
      ),
      this.#detailsDecision(credentials),
    ]);
    const allows = createConditionAuthorizer(this.deps.ruleset);
    return {
      ...(await this.deps.reader.state()),
      mayRead: scope => allows(decision, scope),
    };
  }

  async #detailsDecision(
    credentials: BackstageCredentials,
  ): Promise<PolicyDecision> {
    const [decision] = await this.deps.permissions.authorizeConditional(
      [{ permission: apiReadinessDetailsReadPermission }],
      { credentials },
    );
    return decision;
  }
}
