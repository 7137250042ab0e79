import type { FirstReaders, StoredReview } from 'api-readiness-engine/internal';
import type { Knex } from 'knex';
import { RevisionStore } from './RevisionStore';
import { fromColumn } from './columns';
import { isReview } from './shapes';
import { storableText } from 'backstage-plugin-api-readiness-common/internal';
import { ConflictError } from '@backstage/errors';

/** Each replica holds all of them in memory, and none may be deleted. */
export const MAX_REVIEWS = 100_000;

/** Append-only, so concurrent reviews cannot overwrite each other. */
export class ReviewStore {
  constructor(private readonly knex: Knex) {}

  /** Of the reviews that have one key, only the first is kept. It is the one returned. */
  async add(review: StoredReview, key: string): Promise<StoredReview> {
    const [{ total }] = await this.knex('reviews').count({ total: '*' });
    if (Number(total) >= MAX_REVIEWS)
      throw new ConflictError(
        `The portal keeps at most ${MAX_REVIEWS.toLocaleString('en')} reviews. Ask its operator to archive old ones.`,
      );
    await this.knex('reviews')
      .insert({ key, body: JSON.stringify(review) })
      .onConflict('key')
      .ignore();
    await new RevisionStore(this.knex).noteChange('reviews');
    const row = await this.knex('reviews').where({ key }).first('body');
    return fromColumn(row.body, isReview) ?? review;
  }

  async addFirstReaders(rows: FirstReaders[]): Promise<void> {
    for (const { readers, ...row } of rows)
      await this.knex('first_readers')
        .insert({
          ...row,
          subject: storableText(row.subject),
          readers: JSON.stringify(readers),
        })
        .onConflict(['subject', 'estate'])
        .ignore();
    if (rows.length > 0)
      await new RevisionStore(this.knex).noteChange('reviews');
  }

  /** Cheap enough for every request, which uses it to check whether its cache is current. */
  async count(): Promise<number> {
    const rowsOf = (table: string) => this.knex(table).count('*').as(table);
    const counts = await this.knex.first(
      rowsOf('reviews'),
      rowsOf('first_readers'),
      this.knex('reviews').sum('rewrites').as('rewrites'),
    );
    return (
      Number(counts.reviews) +
      Number(counts.first_readers) +
      Number(counts.rewrites)
    );
  }

  /** By subject, the oldest first. */
  async all(): Promise<Map<string, StoredReview[]>> {
    const rows = await this.knex('reviews').orderBy('id').select('body');
    const first = await this.knex('first_readers');
    const reviews = rows.flatMap((row): StoredReview | [] => {
      const review = fromColumn(row.body, isReview);
      if (!review) return [];
      const seen = first
        .filter(({ subject }) => subject === storableText(review.subject))
        .map(({ estate, readers }) => [
          estate,
          fromColumn(readers, Array.isArray),
        ]);
      return seen.length > 0
        ? { ...review, firstReaders: Object.fromEntries(seen) }
        : review;
    });
    return Map.groupBy(reviews, review => review.subject);
  }
}
