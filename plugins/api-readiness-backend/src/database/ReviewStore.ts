import type { StoredReview } from 'api-readiness-engine/internal';
import type { Knex } from 'knex';

/** Append-only, so concurrent reviews cannot overwrite each other. */
export class ReviewStore {
  constructor(private readonly knex: Knex) {}

  async add(review: StoredReview): Promise<void> {
    await this.knex('reviews').insert({ body: JSON.stringify(review) });
  }

  /** Cheap enough for every request, which uses it to check whether its cache is current. */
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
