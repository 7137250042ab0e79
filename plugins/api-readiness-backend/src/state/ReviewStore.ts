import { ConflictError } from '@backstage/errors';
import { fingerprint, type StoredReview } from 'api-readiness-engine';
import type { Knex } from 'knex';
import { fromColumn, inBatches } from './columns';
import { RevisionStore } from './RevisionStore';
import { isReview } from './shapes';
import { inTransaction } from './inTransaction';

interface LoadedRow {
  subject_key: string;
  body: string;
  /** How many reviews its subject has. */
  total: number | string;
}

/** Reviews are never deleted. */
export const MAX_REVIEWS = 100_000;

const reviewsIn = (rows: LoadedRow[]) =>
  rows.flatMap(({ body }) => fromColumn(body, isReview) ?? []);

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
        .insert({
          key,
          subject_key: fingerprint(review.subject),
          body: JSON.stringify(review),
        })
        .onConflict('key')
        .ignore();
      await new RevisionStore(knex).noteChange('reviews');
    });
    const row = await this.knex('reviews').where({ key }).first('body');
    return fromColumn(row.body, isReview) ?? review;
  }

  /** By subject, its newest reviews, the oldest first. */
  async newest(
    subjects: string[],
    limit = MAX_REVIEWS,
  ): Promise<Map<string, StoredReview[]>> {
    const found = new Map<string, StoredReview[]>();
    for (const keys of inBatches(subjects.map(fingerprint), 500)) {
      const rows = await this.#newestRows(keys, limit);
      for (const [key, own] of Map.groupBy(rows, row => row.subject_key)) {
        const omitted = Number(own[0].total) - own.length;
        const [first, ...rest] = reviewsIn(own);
        if (first)
          found.set(first.subject, [
            { ...first, ...(omitted > 0 && { omitted }) },
            ...rest,
          ]);
        else if (omitted > 0) {
          // A damaged review must not hide those before it.
          const whole = reviewsIn(await this.#newestRows([key], MAX_REVIEWS));
          if (whole.length > 0) found.set(whole[0].subject, whole);
        }
      }
    }
    return found;
  }

  #newestRows(keys: string[], limit: number): Promise<LoadedRow[]> {
    const oldestShown = this.knex('reviews as own')
      .whereRaw('own.subject_key = reviews.subject_key')
      .orderBy('id', 'desc')
      .offset(limit - 1)
      .limit(1)
      .select('id');
    const subjects = this.knex('reviews')
      .whereIn('subject_key', keys)
      .groupBy('subject_key')
      .select('subject_key', oldestShown.as('first_id'))
      .count({ total: '*' });
    return this.knex(subjects.as('subjects'))
      .joinRaw(
        'join reviews on reviews.subject_key = subjects.subject_key and reviews.id >= coalesce(first_id, 0)',
      )
      .orderBy('reviews.id')
      .select('reviews.subject_key', 'body', 'total');
  }
}
