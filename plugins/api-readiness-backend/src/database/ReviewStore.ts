import type { StoredReview } from 'api-readiness-engine/internal';
import type { Knex } from 'knex';

/** It can only add, so reviews that arrive together cannot overwrite each other. */
export class ReviewStore {
  constructor(private readonly knex: Knex) {}

  async add(review: StoredReview): Promise<void> {
    await this.knex('reviews').insert({ body: JSON.stringify(review) });
  }

  /** Cheap enough for every request: it tells whether anything has to be loaded. */
  async count(): Promise<number> {
    const [{ total }] = await this.knex('reviews').count({ total: '*' });
    return Number(total);
  }

  /** By subject, the oldest first. */
  async all(): Promise<Map<string, StoredReview[]>> {
    const rows = await this.knex('reviews').orderBy('id').select('body');
    return Map.groupBy(
      rows.map((row): StoredReview => JSON.parse(row.body)),
      review => review.subject,
    );
  }
}
