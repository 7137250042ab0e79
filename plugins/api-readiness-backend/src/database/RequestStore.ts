import type { Knex } from 'knex';

export class RequestStore {
  constructor(private readonly knex: Knex) {}

  async add(request: {
    id: string;
    requester: string;
    requestedAt: string;
  }): Promise<void> {
    await this.knex('requests')
      .insert({
        id: request.id,
        requester: request.requester,
        requested_at: request.requestedAt,
        is_followed: true,
        body: JSON.stringify(request),
      })
      .onConflict('id')
      .ignore();
  }
}
