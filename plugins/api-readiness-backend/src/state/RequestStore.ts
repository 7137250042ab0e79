import type { RequestRecord } from 'api-readiness-engine';
import type { InstanceRef } from 'backstage-plugin-api-readiness-common/internal';
import type { Knex } from 'knex';
import { pullRequestOf, type PullRequestRow } from './PullRequestStore';
import { RevisionStore } from './RevisionStore';
import { readPage, type StoredPage } from './readPage';
import { fromColumn, inBatches } from './columns';
import {
  AWAITED,
  columnsOf,
  TARGET,
  targetOf,
  withPullRequest,
  type RequestRow,
  type StoredRequest,
} from './requestRows';

const [MIN_WAIT, MAX_WAIT] = [10_000, 60 * 60_000];
const MAX_FOR_EACH_USER = 10_000;
const MAX_UNFINISHED = 1000;

export class RequestStore {
  constructor(private readonly knex: Knex) {}

  /** Does nothing if its id is taken. */
  async add(request: RequestRecord, pullRequestId?: string): Promise<void> {
    const { id, requester, requestedAt } = request;
    // This request replaces the same user's manifest that was downloaded and never applied.
    for (const { request: other, row } of await this.forSameObject(request))
      if (
        other.requester === requester &&
        !row.pull_request &&
        !other.arrivedAt
      )
        await this.#table().where({ id: other.id }).delete();
    await this.#table()
      .insert({
        id,
        requester,
        ...targetOf(request),
        requested_at: requestedAt,
        pull_request: pullRequestId ?? null,
        ...columnsOf(request),
      })
      .onConflict('id')
      .ignore();
    await new RevisionStore(this.knex).noteChange('requests');
  }

  /** Compare-and-swap. False if somebody else changed it first. */
  async swap(stored: StoredRequest, to: RequestRecord): Promise<boolean> {
    const { row } = stored;
    const columns = columnsOf(to);
    if (columns.body === row.body && columns.made === row.made) return true;
    if (
      (await this.#table()
        .where({ id: row.id, body: row.body })
        .update(columns)) === 0
    )
      return false;
    Object.assign(row, columns);
    await new RevisionStore(this.knex).noteChange('requests');
    return true;
  }

  /**
   * Returns up to `limit` requests that are due, the newest first, and doubles the wait of each that was not woken.
   * They are rescheduled before they are processed, so that a wake-up during processing is not lost.
   */
  async takeDue(now: number, limit: number): Promise<StoredRequest[]> {
    const followed = () =>
      this.#table()
        .where({ is_followed: true })
        .orderBy('due_at')
        .orderBy('requested_at', 'desc')
        .limit(limit);
    const due: RequestRow[] = await followed().where('due_at', '<=', now);
    // A time that far ahead was set by a fast clock.
    const rows: RequestRow[] =
      due.length > 0
        ? due
        : await followed().where('due_at', '>', now + 2 * MAX_WAIT);
    const waitOf = (row: RequestRow) =>
      Number(row.due_at) === 0
        ? MIN_WAIT
        : Math.min(Math.max(2 * row.wait, MIN_WAIT), MAX_WAIT);
    for (const [wait, group] of Map.groupBy(rows, waitOf))
      await this.#table()
        .whereIn(
          'id',
          group.map(({ id }) => id),
        )
        .update({ wait, due_at: now + wait });
    return this.#load(
      rows.sort((a, b) => b.requested_at.localeCompare(a.requested_at)),
    );
  }

  /** Makes the requests for these instances due now. */
  async wakeForInstances(ids: string[]): Promise<void> {
    await this.#table()
      .whereIn(TARGET, this.knex('instances').whereIn('id', ids).select(TARGET))
      .whereRaw('is_followed and due_at <> 0')
      .update({ due_at: 0 });
  }

  /** A user's requests, the newest first. `before` is the `lastKey` of the page before. */
  async page(
    requester: string,
    limit: number,
    before?: string,
  ): Promise<StoredPage<RequestRecord>> {
    const [time, id = ''] = before?.split(' ') ?? [];
    const { rows, total, last } = await readPage<RequestRow>(
      this.#table().where({ requester }),
      {
        limit,
        orderBy: ['requested_at', 'id'],
        direction: 'desc',
        after: before === undefined ? undefined : [time, id],
      },
    );
    return {
      items: (await this.#load(rows)).map(({ request }) => request),
      total,
      lastKey: last && `${last.requested_at} ${last.id}`,
    };
  }

  /** The newest requests that are followed, but for those that came to nothing, or were never applied. The oldest is first. */
  async unfinished(): Promise<RequestRecord[]> {
    const rows: RequestRow[] = await this.#table()
      .where({ is_followed: true })
      .where(query =>
        query
          .where(manifest =>
            manifest.whereNull('pull_request').whereExists(this.#instance()),
          )
          .orWhereExists(
            this.#pullRequest().whereIn('state', ['open', 'merged']),
          ),
      )
      .orderBy('requested_at', 'desc')
      .limit(MAX_UNFINISHED);
    return (await this.#load(rows.reverse())).map(({ request }) => request);
  }

  /** Everybody's requests for the same object. */
  async forSameObject(request: RequestRecord): Promise<StoredRequest[]> {
    return this.#load(await this.#table().where(targetOf(request)));
  }

  /** The requests for instances with these names, the oldest first for each. */
  async named(estate: string, names: string[]): Promise<RequestRecord[]> {
    const found: StoredRequest[] = [];
    for (const batch of inBatches([...new Set(names)]))
      found.push(
        ...(await this.#load(
          await this.#table()
            .where({ estate })
            .whereIn('name', batch)
            .orderBy('requested_at'),
        )),
      );
    return found.map(({ request }) => request);
  }

  /** The instances that a user's create requests made, or will make now that they have merged. */
  async madeBy(requester: string): Promise<InstanceRef[]> {
    return this.#table()
      .where({ requester: requester.toLowerCase() })
      .whereNotNull('made')
      .where(query =>
        query.where({ made: AWAITED }).orWhereExists(this.#instanceMade()),
      )
      .distinct('estate', 'api', 'namespace', 'name')
      .orderBy(TARGET);
  }

  /** A create request is kept while its instance exists, because it records who the requester is. */
  async prune(before: string): Promise<void> {
    const expendable = () => this.#table().whereNotExists(this.#instanceMade());
    await expendable()
      .where('requested_at', '<', before)
      .whereNotExists(this.#pullRequest().where('seen_at', '>=', before))
      .delete();
    const crowded = await this.#table()
      .groupBy('requester')
      .havingRaw('count(*) > ?', [MAX_FOR_EACH_USER])
      .pluck('requester');
    for (const requester of crowded) {
      const newest = this.#table()
        .where({ requester })
        .orderBy('requested_at', 'desc')
        .limit(MAX_FOR_EACH_USER);
      await expendable()
        .where({ requester })
        .whereNotIn('id', newest.select('id'))
        .delete();
    }
  }

  #pullRequest() {
    return this.knex('pull_requests').whereRaw(
      'pull_requests.id = requests.pull_request',
    );
  }

  #instance() {
    return this.knex('instances').whereRaw(
      TARGET.map(name => `instances.${name} = requests.${name}`).join(' and '),
    );
  }

  /** The instance that a request made. One that was deleted and recreated has another creation time, and does not match. */
  #instanceMade() {
    return this.#instance().whereRaw('instances.created_at = requests.made');
  }

  /** A row that cannot be parsed is left out. */
  async #load(rows: RequestRow[]): Promise<StoredRequest[]> {
    const ids = rows.flatMap(row => row.pull_request ?? []);
    const found =
      ids.length > 0
        ? await this.knex<PullRequestRow>('pull_requests').whereIn('id', ids)
        : [];
    const pullRequests = new Map(
      found.map(row => [row.id, pullRequestOf(row)]),
    );
    return rows.flatMap(row => {
      const pullRequest = pullRequests.get(row.pull_request ?? '');
      const request = fromColumn<RequestRecord>(row.body);
      return request
        ? { row, pullRequest, request: withPullRequest(request, pullRequest) }
        : [];
    });
  }

  #table() {
    return this.knex<RequestRow>('requests');
  }
}
