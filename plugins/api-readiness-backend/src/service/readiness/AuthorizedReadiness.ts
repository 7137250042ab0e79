import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  apiReadinessDetailsReadPermission,
  apiReadinessReadPermission,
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
import type { Authorizer, Grant } from '../../permissions/Authorizer';
import { requireRead } from '../../permissions/requireRead';
import {
  withholdFromApi,
  withholdFromEstate,
  withholdFromIncident,
  withholdFromPlatform,
} from '../../permissions/withhold';
import { mapPage } from '../paging';
import type { ReadinessService } from './ReadinessService';

export class AuthorizedReadiness {
  constructor(
    private readonly service: ReadinessService,
    private readonly authorizer: Authorizer,
  ) {}

  async getOverview(
    query: OverviewQuery,
    credentials: BackstageCredentials,
  ): Promise<Overview> {
    const mayRead = await requireRead(this.authorizer, credentials);
    const { overview, owners } = await this.service.getOverview(query);
    const { estates, platform, incidents } = overview;
    return {
      ...overview,
      estates: estates.map(estate => withholdFromEstate(estate, mayRead)),
      platform: withholdFromPlatform(platform, mayRead),
      incidents: incidents.map(incident =>
        withholdFromIncident(incident, api => owners.get(api), mayRead),
      ),
    };
  }

  async listApis(
    query: ApisQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<Api>> {
    const mayRead = await requireRead(this.authorizer, credentials);
    return mapPage(await this.service.listApis(query), api =>
      withholdFromApi(api, mayRead),
    );
  }

  async getApi(
    id: string,
    query: Pick<ApisQuery, 'include'>,
    credentials: BackstageCredentials,
  ): Promise<Api> {
    const mayRead = await requireRead(this.authorizer, credentials);
    return withholdFromApi(await this.service.getApi(id, query), mayRead);
  }

  async listEstates(
    query: PageQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<Estate>> {
    const mayRead = await requireRead(this.authorizer, credentials);
    return mapPage(await this.service.listEstates(query), estate =>
      withholdFromEstate(estate, mayRead),
    );
  }

  async getEstate(
    name: string,
    credentials: BackstageCredentials,
  ): Promise<Estate> {
    const mayRead = await requireRead(this.authorizer, credentials);
    return withholdFromEstate(await this.service.getEstate(name), mayRead);
  }

  async listIncidents(
    query: PageQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<Incident>> {
    const mayRead = await requireRead(this.authorizer, credentials);
    const { page, owners } = await this.service.listIncidents(query);
    return mapPage(page, incident =>
      withholdFromIncident(incident, api => owners.get(api), mayRead),
    );
  }

  async listRecords(
    query: RecordsQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<PlatformRecord>> {
    await this.authorizer.require(apiReadinessReadPermission, credentials);
    return this.service.listRecords(query);
  }

  async getPlatform(
    credentials: BackstageCredentials,
  ): Promise<PlatformStatus> {
    const mayRead = await requireRead(this.authorizer, credentials);
    return withholdFromPlatform(await this.service.getPlatform(), mayRead);
  }

  listInstances(
    query: InstancesQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<Instance>> {
    return this.#listDetails(credentials, filters =>
      this.service.listInstances(query, filters),
    );
  }

  listInstanceRefs(
    query: ScopeQuery,
    credentials: BackstageCredentials,
  ): Promise<Page<InstanceRef>> {
    return this.#listDetails(credentials, filters =>
      this.service.listInstanceRefs(query, filters),
    );
  }

  async #listDetails<T>(
    credentials: BackstageCredentials,
    list: (filters: Grant['filters']) => Promise<Page<T>>,
  ): Promise<Page<T>> {
    const grant = await this.authorizer.grant(
      apiReadinessDetailsReadPermission,
      credentials,
    );
    return {
      ...(await list(grant.filters)),
      restricted: grant.isRestricted || undefined,
    };
  }
}
