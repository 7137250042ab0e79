import { type RequestRecord } from 'api-readiness-engine/internal';
import type { Knex } from 'knex';
import { RevisionStore } from './RevisionStore';

interface RequestRow {
  id: string;
  requester: string;
  estate: string;
  api: string;
  namespace: string;
  name: string;
  due_at: number;
  requested_at: string;
  is_followed: boolean;
  body: string;
}

const targetOf = ({ estate, api, namespace = '', name }: RequestRecord) => ({
  estate,
  api,
  namespace,
  name,
});
const TARGET = ['estate', 'api', 'namespace', 'name'];

const isFollowed = (request: RequestRecord) =>
  !request.isGone &&
  !request.isSuperseded &&
  !request.told?.includes('ready') &&
  request.pullRequest?.state !== 'closed';

const parsed = (bodies: string[]): RequestRecord[] =>
  bodies.map(body => JSON.parse(body));

export class RequestStore {
  constructor(private readonly knex: Knex) {}

  /** Does nothing if its id is taken. */
  async add(request: RequestRecord): Promise<void> {
    await this.#table()
      .insert({
        id: request.id,
        requester: request.requester,
        ...targetOf(request),
        requested_at: request.requestedAt,
        is_followed: isFollowed(request),
        body: JSON.stringify(request),
      })
      .onConflict('id')
      .ignore();
    await new RevisionStore(this.knex).noteChange('requests');
  }

  /** Compare-and-swap. False if another replica changed it first. */
  async swap(from: RequestRecord, to: RequestRecord): Promise<boolean> {
    const updated = await this.#table()
      .where({ id: from.id, body: JSON.stringify(from) })
      .update({ body: JSON.stringify(to), is_followed: isFollowed(to) });
    if (updated > 0) await new RevisionStore(this.knex).noteChange('requests');
    return updated > 0;
  }

  /** Has the follower look at the requests for these instances. */
  async wakeForInstances(ids: string[]): Promise<void> {
    await this.#table()
      .whereIn(TARGET, this.knex('instances').whereIn('id', ids).select(TARGET))
      .whereRaw('is_followed and due_at > 0')
      .update({ due_at: 0 });
  }

  async remove({ id }: RequestRecord): Promise<void> {
    await this.#table().where({ id }).delete();
    await new RevisionStore(this.knex).noteChange('requests');
  }

  /** The newest first, as in the other lists. */
  followed(): Promise<RequestRecord[]> {
    return this.#list({ is_followed: true });
  }

  of(requester: string): Promise<RequestRecord[]> {
    return this.#list({ requester });
  }

  /** Everybody's requests for the same object. */
  forSameObject(request: RequestRecord): Promise<RequestRecord[]> {
    return this.#list(targetOf(request));
  }

  async prune(before: string): Promise<void> {
    await this.#table().where('requested_at', '<', before).delete();
  }

  async #list(where: Partial<RequestRow>): Promise<RequestRecord[]> {
    return parsed(
      await this.#table()
        .where(where)
        .orderBy('requested_at', 'desc')
        .orderBy('id')
        .pluck('body'),
    );
  }

  #table() {
    return this.knex<RequestRow>('requests');
  }
}
