import {
  explainInstance,
  noteSighting,
  progressOf,
  type RequestFacts,
  type RequestRecord,
} from 'api-readiness-engine/internal';
import {
  trackedRequestSchema,
  type Page,
  type PageQuery,
  type TrackedRequest,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Settings } from '../../config/settings';
import type { Stores } from '../../database/openStores';
import { pageOf } from '../paging';
import type { ReadinessReader, ReadinessState } from '../ReadinessReader';

/** Says how far requests have got, from the database alone. */
export class TrackingService {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly stores: Stores,
    private readonly settings: Settings,
  ) {}

  /** With each API's owner, which decides who may read its details. */
  async list(
    requester: string,
    query: PageQuery,
  ): Promise<Page<{ request: TrackedRequest; owner?: string }>> {
    const state = await this.reader.state();
    const all = await this.stores.requests.of(requester.toLowerCase());
    const page = pageOf(all, ({ id }) => id, query);
    const items = page.items.map(async stored => {
      const facts = await this.factsOf(stored, state);
      const request = noteSighting(stored, facts);
      const api = state.platform.apis.find(({ id }) => id === request.api);
      return {
        // The schema drops what is stored only for the follower.
        request: trackedRequestSchema.parse({
          ...request,
          label: api?.label,
          ...progressOf(request, facts),
        }),
        owner: api?.settings.owner,
      };
    });
    return { ...page, items: await Promise.all(items) };
  }

  async factsOf(
    request: RequestRecord,
    { platform, statuses }: ReadinessState,
  ): Promise<RequestFacts> {
    const { estates, redact, extensions } = this.settings;
    const isOwn = ({ name }: { name: string }) => name === request.estate;
    const instance = await this.stores.instances.find(request);
    return {
      estate: statuses.find(isOwn),
      folder: estates.find(isOwn)?.requests?.path,
      instance,
      diagnosis:
        instance &&
        explainInstance(instance, platform, redact, extensions.causes),
      now: Date.now(),
    };
  }
}
