import type {
  OwnerActionRecord,
  OwnerActionStore,
} from '../database/OwnerActionStore';
import {
  askHost,
  duePullRequests,
  type PollerOptions,
} from './PullRequestPoller';

/** Forgets an owner's pull request once it has closed, or has merged and a read of the repositories has been started. */
export class OwnerActionFollower {
  /** @param refresh - False if a read is under way, which may have begun before the merge. */
  constructor(
    private readonly options: PollerOptions,
    private readonly store: OwnerActionStore,
    private readonly refresh: () => Promise<boolean>,
  ) {}

  async run(): Promise<void> {
    const { store } = this;
    const due = duePullRequests(await store.all(), Date.now());
    await Promise.all(
      due.map(async record => store.update(await this.#poll(record))),
    );
    const ended = (await store.all()).filter(
      ({ pullRequest }) => pullRequest.state !== 'open',
    );
    const isMerged = ({ pullRequest }: OwnerActionRecord) =>
      pullRequest.state === 'merged';
    const isRead = ended.some(isMerged) && (await this.refresh());
    for (const record of ended)
      if (isRead || !isMerged(record)) await store.remove(record);
  }

  #poll(record: OwnerActionRecord): Promise<OwnerActionRecord> {
    const { settings, hosts } = this.options;
    return askHost(record, settings.redact, () => {
      const repository = settings.repositories.find(
        ({ name }) => name === record.repository,
      );
      if (!repository || !('url' in repository))
        throw new Error(`${record.repository} is no longer on a Git host`);
      return hosts.repositoryAt(repository.url);
    });
  }
}
