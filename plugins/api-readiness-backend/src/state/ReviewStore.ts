import { ConflictError } from '@backstage/errors';
import type { StoredReview } from 'api-readiness-engine';
import type { Knex } from 'knex';
import { fromColumn } from './columns';
import { RevisionStore } from './RevisionStore';
import { isReview } from './shapes';
import { inTransaction } from './inTransaction';

/** Each replica holds all reviews in memory, and they are never deleted. */
export const MAX_REVIEWS = 100_000;

/** Append-only, so concurrent reviews cannot overwrite each other. */
export class ReviewStore {
  constructor(private readonly knex: Knex) {}

  /** If a review with this key is already stored, returns that one and stores nothing. */
  async add(review: StoredReview, key: string): Promise<StoredReview> {
    const [{ total }] = await this.knex('reviews').count({ total: '*' });
    if (Number(total) >= MAX_REVIEWS)
      throw new ConflictError(
        `The portal keeps at most ${MAX_REVIEWS.toLocaleString('en')} reviews. Ask its operator to archive old ones.`,
      );
    await inTransaction(this.knex, async knex => {
      await knex('reviews')
        .insert({ key, body: JSON.stringify(review) })
        .onConflict('key')
        .ignore();
      await new RevisionStore(knex).noteChange('reviews');
    });
    const row = await this.knex('reviews').where({ key }).first('body');
    return fromColumn(row.body, isReview) ?? review;
  }

  /** By subject, the oldest first. */
  async all(): Promise<Map<string, StoredReview[]>> {
    const rows = await this.knex('reviews').orderBy('id').select('body');
    const reviews = rows.flatMap(row => fromColumn(row.body, isReview) ?? []);
    return Map.groupBy(reviews, review => review.subject);
  }
}
