import type { PendingAction } from 'backstage-plugin-api-readiness-common/internal';
import type { Knex } from 'knex';
import { RevisionStore } from './RevisionStore';
import { fromColumn } from './columns';

/** The estate or the platform repository whose config says where a pull request is. */
export type Source = `${'estate' | 'repository'} ${string}`;

export interface PullRequestRecord {
  id: string;
  source: Source;
  /** It is `intended` until the host confirms it, and `abandoned` if it turns out not to exist. */
  state: 'intended' | 'abandoned' | 'open' | 'merged' | 'closed';
  requestedAt: string;
  author?: string;
  title: string;
  /** Kept only while it is intended. */
  description?: string;
  branch?: string;
  /** It was opened with a user's token, so the portal's own token must not write to it. */
  isUsers?: boolean;
  action?: Pick<PendingAction, 'item' | 'type' | 'apis'>;
  url?: string;
  number?: number;
  hasConflict?: boolean;
  mergedAt?: string;
  mergeCommit?: string;
  closedAt?: string;
  etag?: string;
  /** Why the last poll of the host failed. */
  error?: string;
  /** The row's version when it was loaded, for compare-and-swap. */
  version?: number;
}

export interface PullRequestRow {
  id: string;
  source: Source;
  state: PullRequestRecord['state'];
  is_action: boolean;
  version: number;
  due_at: number | null;
  seen_at: string;
  body: string;
}

/** The longest wait between polls. A due time further ahead was set by a fast clock. */
export const MAX_POLL_INTERVAL = 60 * 60_000;

/** A row whose body cannot be parsed counts as abandoned. */
export function pullRequestOf({
  id,
  source,
  version,
  body,
}: Pick<
  PullRequestRow,
  'id' | 'source' | 'version' | 'body'
>): PullRequestRecord {
  const record = fromColumn<PullRequestRecord>(body) ?? {
    state: 'abandoned',
    title: '',
    requestedAt: '',
  };
  return { ...record, id, source, version };
}

const columnsOf = (
  { source, version: _, ...record }: PullRequestRecord,
  dueAt: number | null,
) => ({
  state: record.state,
  due_at: dueAt,
  body: JSON.stringify(record),
});

/** The fields that pages and requests depend on. */
const visible = ({ state, url, hasConflict, error }: PullRequestRecord) =>
  JSON.stringify([state, url, hasConflict, error]);

export class PullRequestStore {
  constructor(private readonly knex: Knex) {}

  async find(id: string): Promise<PullRequestRecord | undefined> {
    const row = await this.#table().where({ id }).first();
    return row && pullRequestOf(row);
  }

  /** The pull requests to poll now. Unconfirmed ones come first, because a user is waiting. */
  async due(now: number, limit: number): Promise<PullRequestRecord[]> {
    const rows = await this.#table()
      .where('due_at', '<=', now)
      .orWhere('due_at', '>', now + MAX_POLL_INTERVAL)
      .orderByRaw("case when state = 'intended' then 0 else 1 end, due_at")
      .limit(limit);
    return rows.map(pullRequestOf);
  }

  /** The oldest first. */
  async openActions(): Promise<PullRequestRecord[]> {
    return (await this.#table().where({ state: 'open', is_action: true }))
      .map(pullRequestOf)
      .sort((a, b) => a.requestedAt.localeCompare(b.requestedAt));
  }

  /** Adds it, or replaces what is stored under its id. */
  async put(record: PullRequestRecord, dueAt: number): Promise<void> {
    const { id, source, action } = record;
    const columns = {
      ...columnsOf(record, dueAt),
      seen_at: new Date().toISOString(),
    };
    await this.#table()
      .insert({ id, source, is_action: action !== undefined, ...columns })
      .onConflict('id')
      .merge({
        ...columns,
        version: this.knex.raw('pull_requests.version + 1'),
      });
    await this.#noteChange(record);
  }

  /** Compare-and-swap. False if somebody else changed it first. */
  async swap(
    from: PullRequestRecord,
    to: PullRequestRecord,
    dueAt: number | null,
  ): Promise<boolean> {
    const { id, version = 0 } = from;
    const isSeenOpen = from.state === 'open' && !to.error;
    return this.knex.transaction(async transaction => {
      const store = new PullRequestStore(transaction);
      const updated = await store
        .#table()
        .where({ id, version })
        .update({
          ...columnsOf(to, dueAt),
          version: version + 1,
          ...(isSeenOpen && { seen_at: new Date().toISOString() }),
        });
      if (updated > 0 && visible(from) !== visible(to))
        await store.#noteChange(to);
      return updated > 0;
    });
  }

  /** Makes the open pull requests that change the same folder as this one due now. */
  async wakeNeighbours({ id }: PullRequestRecord): Promise<void> {
    const place = ['estate', 'namespace'];
    const neighbours = this.knex('requests')
      .whereIn(
        place,
        this.knex('requests').where({ pull_request: id }).select(place),
      )
      .select('pull_request');
    await this.#table()
      .where({ state: 'open' })
      .whereIn('id', neighbours)
      .update({ due_at: 0 });
  }

  /** Deletes an intent, with its requests, once the host has refused it. */
  async withdraw(id: string): Promise<void> {
    if ((await this.#table().where({ id, state: 'intended' }).delete()) === 0)
      return;
    await this.knex('requests').where({ pull_request: id }).delete();
    await new RevisionStore(this.knex).noteChange('requests');
  }

  /** Deletes the pull requests last seen open before this time, unless a request still refers to them. */
  async prune(before: string): Promise<void> {
    await this.#table()
      .where('seen_at', '<', before)
      .whereNotExists(
        this.knex('requests').whereRaw(
          'requests.pull_request = pull_requests.id',
        ),
      )
      .delete();
  }

  async #noteChange({ id }: PullRequestRecord): Promise<void> {
    await this.knex('requests')
      .where({ pull_request: id })
      .update({ due_at: 0 });
    await new RevisionStore(this.knex).noteChange('requests');
  }

  #table() {
    return this.knex<PullRequestRow>('pull_requests');
  }
}
