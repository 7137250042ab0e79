import { errorMessage, redactError } from 'api-readiness-engine';
import type { Settings } from '../config/settings';
import type { HostClient } from '../hosts/HostClient';
import { isRefusal } from '../hosts/HostError';
import type { HostRepository } from '../hosts/HostRepository';
import type { Stores } from '../state/openStores';
import type { PullRequestRecord } from '../state/PullRequestStore';
import { mergeKustomization } from './mergeKustomization';
import { nextPoll, withAnswer } from './records';

export interface PullRequestFollowerOptions {
  settings: Settings;
  stores: Stores;
  hosts: HostClient;
  /** Triggers a read of the repositories. False if a read is already running, since it may predate the merge. */
  refresh(): Promise<boolean>;
}

/** With a run every ten seconds, this is under GitHub's 5,000 an hour even if no answer is a 304. */
const MAX_PER_RUN = 5;
/** An unconfirmed pull request that the host still does not have after this long is abandoned. */
const INTENT_TIMEOUT = 2 * 60_000;

/**
 * Polls the Git host for each pull request's state. Also finishes opening interrupted ones, and rebases
 * conflicting ones.
 */
export class PullRequestFollower {
  constructor(private readonly options: PullRequestFollowerOptions) {}

  async run(): Promise<void> {
    const due = await this.options.stores.pullRequests.due(
      Date.now(),
      MAX_PER_RUN,
    );
    await Promise.all(due.map(record => this.check(record)));
  }

  /** Polls one pull request, and returns the updated record. No request is sent while the host's rate limit is used up. */
  async check(record: PullRequestRecord): Promise<PullRequestRecord> {
    const { settings, stores, refresh } = this.options;
    const checked = await this.#ask(record).catch(error => ({
      ...record,
      error: redactError(errorMessage(error), settings.redact),
    }));
    const isMerged = checked.state === 'merged';
    const awaitsRead =
      isMerged && checked.action !== undefined && !(await refresh());
    await stores.pullRequests.swap(
      record,
      checked,
      awaitsRead ? 0 : nextPoll(checked, Date.now()),
    );
    if (isMerged) await stores.pullRequests.wakeNeighbours(record);
    return checked;
  }

  /** @throws Error if the config no longer has the pull request's repository. */
  repositoryOf({ source }: PullRequestRecord, base?: string): HostRepository {
    const { settings, hosts } = this.options;
    const requests = settings.estates.find(
      ({ name }) => source === `estate ${name}`,
    )?.requests;
    if (requests)
      return hosts.repositoryAt(requests.url, {
        branch: base ?? requests.branch,
      });
    const repository = settings.repositories.find(
      ({ name }) => source === `repository ${name}`,
    );
    if (repository && 'url' in repository)
      return hosts.repositoryAt(repository.url, { branch: base });
    throw new Error(`The ${source} is no longer on a Git host`);
  }

  async #ask(record: PullRequestRecord): Promise<PullRequestRecord> {
    if (record.state === 'merged' || record.state === 'abandoned')
      return record;
    if (record.number === undefined) return this.#finish(record);

    const answer = await this.repositoryOf(record).pullRequest(
      record.number,
      record.etag,
    );
    if (answer === 'not-modified') return { ...record, error: undefined };
    if (record.branch && answer.branch !== record.branch)
      throw new Error(
        `${record.url} is not in the repository that the config now names`,
      );

    const isRebased =
      answer.state === 'open' &&
      answer.hasConflict &&
      !record.isUsers &&
      (await this.repositoryOf(record, answer.base)
        .rebase(answer.branch, mergeKustomization)
        .catch(unlessRefused));
    return withAnswer(
      record,
      isRebased ? { ...answer, hasConflict: false, etag: undefined } : answer,
      new Date(),
    );
  }

  async #finish(record: PullRequestRecord): Promise<PullRequestRecord> {
    const {
      branch = '',
      title,
      description = '',
      isUsers,
      requestedAt,
    } = record;
    const repository = this.repositoryOf(record);
    const opened =
      (await repository.findPullRequest(branch)) ??
      (!isUsers &&
        (await repository
          .finish({ branch, title, description })
          .catch(unlessRefused)));
    if (opened) return withAnswer(record, opened, new Date());
    return Math.abs(Date.now() - Date.parse(requestedAt)) < INTENT_TIMEOUT
      ? { ...record, error: undefined }
      : {
          ...record,
          state: 'abandoned',
          description: undefined,
          error: undefined,
        };
  }
}

/** For `catch`: a refused write will be refused again, so it returns false and is not treated as an outage. */
function unlessRefused(error: unknown): false {
  if (isRefusal(error)) return false;
  throw error;
}
