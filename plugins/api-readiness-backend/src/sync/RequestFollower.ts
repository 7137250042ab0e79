import {
  noteSighting,
  progressOf,
  type RequestFacts,
  type RequestRecord,
} from 'api-readiness-engine/internal';
import type { Stores } from '../database/openStores';
import { NoticeSender, type SenderOptions } from './NoticeSender';
import type { ReadinessReader } from '../service/ReadinessReader';
import {
  duePullRequests,
  PullRequestPoller,
  type PollerOptions,
} from './PullRequestPoller';
import { versionOf } from '../service/tracking/RequestTracker';
import { TrackingService } from '../service/tracking/TrackingService';

export interface FollowerOptions extends PollerOptions, SenderOptions {
  stores: Stores;
  reader: ReadinessReader;
}

/** Moves requests on, and tells their requesters. Each notification is claimed in the database before it is sent. */
export class RequestFollower {
  readonly #tracking: TrackingService;
  readonly #poller: PullRequestPoller;
  readonly #sender: NoticeSender;

  constructor(private readonly options: FollowerOptions) {
    const { reader, stores, settings } = options;
    this.#tracking = new TrackingService(reader, stores, settings);
    this.#poller = new PullRequestPoller(options);
    this.#sender = new NoticeSender(options);
  }

  async run(signal?: AbortSignal): Promise<void> {
    const { stores, reader } = this.options;
    const open = duePullRequests(await stores.requests.followed(), Date.now());
    await Promise.all(open.map(request => this.#poll(request)));

    const state = await reader.state();
    // The newest first, so that one which it supersedes fails its swap, and is not notified too.
    for (const stored of await stores.requests.followed()) {
      if (signal?.aborted) return;
      const facts = await this.#tracking.factsOf(stored, state);
      const request = noteSighting(stored, facts);
      if (request.arrivedAt && !stored.arrivedAt)
        await this.#supersedeEarlier(request);
      if (
        JSON.stringify(request) === JSON.stringify(stored) ||
        (await stores.requests.swap(stored, request))
      )
        await this.#notify(request, facts);
    }
  }

  async #poll(stored: RequestRecord): Promise<void> {
    const { requests, instances } = this.options.stores;
    // Read first: if the pull request is open afterwards, this cannot be its doing.
    const before = versionOf(await instances.find(stored));
    const request = await this.#poller.poll(stored);
    const isOpen =
      request.pullRequest?.state === 'open' &&
      !request.host?.error &&
      !request.arrivedAt;
    await requests.swap(stored, isOpen ? { ...request, before } : request);
  }

  async #supersedeEarlier(request: RequestRecord): Promise<void> {
    const { requests } = this.options.stores;
    for (const other of await requests.forSameObject(request))
      if (
        other.requestedAt < request.requestedAt &&
        (!other.pullRequest || other.pullRequest.state === 'merged')
      )
        await requests.swap(other, { ...other, isSuperseded: true });
  }

  async #notify(request: RequestRecord, facts: RequestFacts): Promise<void> {
    const { stores, settings } = this.options;
    const { stage } = progressOf(request, facts);
    const { id, requester, kind, namespace, name, estate, told = [] } = request;
    if ((stage !== 'ready' && stage !== 'failing') || told.includes(stage))
      return;
    const claimed = { ...request, told: [...told, stage] };
    if (!(await stores.requests.swap(request, claimed))) return;
    if (!settings.notifications.enabled) return;

    const { apis } = await this.options.reader.platform();
    const label = apis.find(api => api.id === request.api)?.label ?? kind;
    // No error is quoted, since the requester's permissions cannot be asked here.
    const isSent = await this.#sender.send(
      {
        owners: [requester],
        title: `${label} ${namespace ? `${namespace}/` : ''}${name} is ${stage} on ${estate}`,
        description:
          stage === 'ready'
            ? 'What you asked for has arrived, and is healthy.'
            : 'My requests has its cause, who acts, and the next step.',
        link: `${settings.notifications.pagePath}/requests`,
        severity: stage === 'ready' ? 'normal' : 'high',
      },
      `request:${id}:${stage}`,
    );
    if (!isSent) await stores.requests.swap(claimed, request);
  }
}
