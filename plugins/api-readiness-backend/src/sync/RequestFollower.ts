import {
  decodeText,
  isContested,
  kustomizationsAbove,
  noteSighting,
  progressOf,
  yieldToEventLoop,
  type RequestFacts,
  type RequestRecord,
} from 'api-readiness-engine';
import type { Settings } from '../config/settings';
import type { Stores } from '../state/openStores';
import type { PullRequestRecord } from '../state/PullRequestStore';
import { withPullRequest, type StoredRequest } from '../state/requestRows';
import type { PullRequestFollower } from '../pullRequests/PullRequestFollower';
import { TrackingService, versionOf } from '../routes/tracking/TrackingService';
import type { ReadinessReader, ReadinessState } from '../state/ReadinessReader';
import type { NoticeSender } from './NoticeSender';

interface Options {
  settings: Settings;
  stores: Stores;
  reader: ReadinessReader;
  pullRequests: PullRequestFollower;
  sender: Pick<NoticeSender, 'send'>;
}

const BATCH_SIZE = 50;

/** Updates a request when its instance or its pull request changes, and notifies its requester. */
export class RequestFollower {
  readonly #tracking: TrackingService;

  constructor(private readonly options: Options) {
    this.#tracking = new TrackingService(
      options.reader,
      options.stores,
      options.settings,
    );
  }

  async run(signal: AbortSignal): Promise<void> {
    const { stores, reader } = this.options;
    const startedAt = Date.now();
    while (!signal.aborted) {
      // The newest come first, so that a request which they supersede sends no notification.
      const due = await stores.requests.takeDue(startedAt, BATCH_SIZE);
      if (due.length === 0) return;
      const state = await reader.state();
      const superseded = new Set<string>();
      for (const stored of due) {
        if (!superseded.has(stored.row.id))
          await this.#follow(stored, state, superseded);
        // SQLite works on the event loop.
        await yieldToEventLoop();
      }
    }
  }

  async #follow(
    stored: StoredRequest,
    state: ReadinessState,
    superseded: Set<string>,
  ): Promise<void> {
    const { requests } = this.options.stores;
    const facts = await this.#tracking.factsOf(stored.request, state);
    let request = noteSighting(await this.#withGit(stored, facts), facts);
    if (request.arrivedAt && !stored.request.arrivedAt) {
      const others = await requests.forSameObject(request);
      if (
        !stored.pullRequest &&
        isContested(
          request,
          others.map(other => other.request),
        )
      )
        request = { ...request, made: undefined };
      else await this.#supersede(request, others, superseded);
    }
    if (!(await requests.swap(stored, request))) return;

    const { stage } = progressOf(request, facts);
    const { told = [] } = request;
    if ((stage !== 'ready' && stage !== 'failing') || told.includes(stage))
      return;
    // Send before marking it as sent, so that a crash loses nothing. A repeat has the same scope, and replaces the first.
    if (await this.#notify(request, stage, state))
      await requests.swap(stored, { ...request, told: [...told, stage] });
  }

  /** Adds the facts that only the Git host knows. */
  async #withGit(
    { request, pullRequest }: StoredRequest,
    { instance }: RequestFacts,
  ): Promise<RequestRecord> {
    if (!pullRequest?.number || request.arrivedAt) return request;
    let current = pullRequest;
    const version = versionOf(instance);
    if (
      current.state !== 'merged' &&
      JSON.stringify(version) !== JSON.stringify(request.before)
    ) {
      current = await this.options.pullRequests.check(current);
      // The instance changed before the merge, so this request did not cause that change.
      if (current.state !== 'merged' && !current.error)
        return withPullRequest({ ...request, before: version }, current);
    }
    const needsKustomizations =
      current.state === 'merged' &&
      request.operation !== 'delete' &&
      !request.kustomizations;
    return withPullRequest(
      needsKustomizations
        ? {
            ...request,
            kustomizations: await this.#kustomizationsOf(request, current),
          }
        : request,
      current,
    );
  }

  /** These facts only explain a delay, so the merge is recorded even if they cannot be read. */
  #kustomizationsOf({ file }: RequestRecord, pullRequest: PullRequestRecord) {
    const read = async () => {
      const repository = this.options.pullRequests.repositoryOf(pullRequest);
      return kustomizationsAbove(file, async path => {
        const found = await repository.readFile(path);
        return found && decodeText(found.bytes);
      });
    };
    return read().catch(() => []);
  }

  async #supersede(
    request: RequestRecord,
    others: StoredRequest[],
    superseded: Set<string>,
  ): Promise<void> {
    const { requests } = this.options.stores;
    for (const stored of others) {
      const { request: other, pullRequest } = stored;
      const isSameChange =
        pullRequest !== undefined &&
        pullRequest.url === request.pullRequest?.url;
      if (
        other.requestedAt < request.requestedAt &&
        !isSameChange &&
        (!pullRequest || pullRequest.state === 'merged')
      ) {
        superseded.add(other.id);
        await requests.swap(stored, { ...other, isSuperseded: true });
      }
    }
  }

  /** False if it should be tried again. */
  async #notify(
    request: RequestRecord,
    stage: 'ready' | 'failing',
    { platform }: ReadinessState,
  ): Promise<boolean> {
    const { settings, sender } = this.options;
    if (!settings.notifications.enabled) return true;
    const { id, requester, kind, namespace, name, estate } = request;
    const label =
      platform.apis.find(api => api.id === request.api)?.label ?? kind;
    // No error is quoted, because the requester's permissions cannot be checked here.
    return sender.send(
      {
        owners: [requester],
        title: `${label} ${namespace ? `${namespace}/` : ''}${name} is ${stage} on ${estate}`,
        description:
          stage === 'ready'
            ? 'Your request was applied, and the instance is healthy.'
            : 'Open "My requests" for the cause, who acts and the next step.',
        link: `${settings.notifications.pagePath}/requests`,
        severity: stage === 'ready' ? 'normal' : 'high',
      },
      `request:${id}:${stage}`,
    );
  }
}
