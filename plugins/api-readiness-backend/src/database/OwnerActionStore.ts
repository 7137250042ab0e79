import type { FollowedPullRequest } from 'api-readiness-engine/internal';
import type { PendingAction } from 'backstage-plugin-api-readiness-common';
import type { Knex } from 'knex';
import { RevisionStore } from './RevisionStore';

export interface OwnerActionRecord
  extends Omit<PendingAction, 'url' | 'number' | 'at'>, FollowedPullRequest {
  id: string;
  repository: string;
  pullRequest: NonNullable<FollowedPullRequest['pullRequest']>;
}

export class OwnerActionStore {
  constructor(private readonly knex: Knex) {}

  /** Does nothing if its id is taken. */
  async add(record: OwnerActionRecord): Promise<void> {
    await this.#table()
      .insert({ id: record.id, body: JSON.stringify(record) })
      .onConflict('id')
      .ignore();
    await new RevisionStore(this.knex).noteChange('owner actions');
  }

  async update(record: OwnerActionRecord): Promise<void> {
    await this.#table()
      .where({ id: record.id })
      .update({ body: JSON.stringify(record) });
    await new RevisionStore(this.knex).noteChange('owner actions');
  }

  async remove({ id }: OwnerActionRecord): Promise<void> {
    await this.#table().where({ id }).delete();
    await new RevisionStore(this.knex).noteChange('owner actions');
  }

  /** Deletes old ones that can no longer be followed, since their repository has left the config and been deleted. */
  async prune(before: string, configured: string[]): Promise<void> {
    const known = configured.concat(
      await this.knex('repositories').pluck('name'),
    );
    for (const record of await this.all())
      if (record.requestedAt < before && !known.includes(record.repository))
        await this.remove(record);
  }

  /** The oldest first. */
  async all(): Promise<OwnerActionRecord[]> {
    return (await this.#table().pluck('body'))
      .map((body): OwnerActionRecord => JSON.parse(body))
      .sort((a, b) => a.requestedAt.localeCompare(b.requestedAt));
  }

  #table() {
    return this.knex<{ id: string; body: string }>('owner_actions');
  }
}
