import {
  explainInstance,
  noteSighting,
  progressOf,
  requestFolderOf,
  withoutDetails,
  yieldToEventLoop,
  type Platform,
  type RequestFacts,
  type RequestRecord,
} from 'api-readiness-engine';
import {
  trackedRequestSchema,
  type Instance,
  type Page,
  type PageQuery,
  type TrackedRequest,
} from 'backstage-plugin-api-readiness-common/internal';
import type { Settings } from '../../config/settings';
import type { Stores } from '../../state/openStores';
import type { MayRead } from '../../permissions/withhold';
import type {
  ReadinessReader,
  ReadinessState,
} from '../../state/ReadinessReader';
import { scopeOfInstance } from '../lookup';
import { decodeCursor, DEFAULT_LIMIT, encodeCursor } from '../paging';

export const versionOf = (instance?: Instance): RequestRecord['before'] =>
  instance && { id: instance.id, generation: instance.generation };

export function mayReadRequest(
  request: TrackedRequest,
  platform: Platform,
  mayRead: MayRead,
): boolean {
  const scope = scopeOfInstance(request, platform);
  // The error of a GitOps object or of the Git host may be about any tenant's file.
  return mayRead(
    request.details?.error
      ? { ...scope, namespace: undefined, names: undefined }
      : scope,
  );
}

/** Reports the progress of requests, from the database alone. */
export class TrackingService {
  constructor(
    private readonly reader: ReadinessReader,
    private readonly stores: Stores,
    private readonly settings: Settings,
  ) {}

  async list(
    requester: string,
    query: PageQuery,
    mayRead: MayRead,
  ): Promise<Page<TrackedRequest>> {
    const state = await this.reader.state();
    const { limit = DEFAULT_LIMIT, cursor } = query;
    const { lastKey, ...page } = await this.stores.requests.page(
      requester.toLowerCase(),
      limit,
      cursor && decodeCursor(cursor),
    );
    const items: TrackedRequest[] = [];
    for (const stored of page.items) {
      const tracked = await this.#track(stored, state);
      const isReadable = mayReadRequest(tracked, state.platform, mayRead);
      items.push(isReadable ? tracked : withoutDetails(tracked));
    }
    return { ...page, items, nextCursor: lastKey && encodeCursor(lastKey) };
  }

  /** Everybody's requests that may still need somebody, with all their details. The oldest is first. */
  async unfinished(): Promise<TrackedRequest[]> {
    const state = await this.reader.state();
    const items: TrackedRequest[] = [];
    for (const stored of await this.stores.requests.unfinished())
      items.push(await this.#track(stored, state));
    return items;
  }

  async #track(
    stored: RequestRecord,
    state: ReadinessState,
  ): Promise<TrackedRequest> {
    await yieldToEventLoop();
    const facts = await this.factsOf(stored, state);
    const request = noteSighting(stored, facts);
    const api = state.platform.apis.find(({ id }) => id === request.api);
    // The schema drops what is stored only for the follower.
    return trackedRequestSchema.parse({
      ...request,
      label: api?.label,
      ...progressOf(request, facts),
    });
  }

  async factsOf(
    request: RequestRecord,
    { platform, statuses }: ReadinessState,
  ): Promise<RequestFacts> {
    const { estates, redact, extensions } = this.settings;
    const isOwn = ({ name }: { name: string }) => name === request.estate;
    const instance = await this.stores.instances.find(request);
    const settings = estates.find(isOwn);
    return {
      estate: statuses.find(isOwn),
      folder: settings?.requests && requestFolderOf(settings, platform),
      owner: platform.apis.find(({ id }) => id === request.api)?.settings.owner,
      instance,
      diagnosis:
        instance &&
        explainInstance(instance, platform, redact, extensions.causes),
      now: Date.now(),
    };
  }
}
