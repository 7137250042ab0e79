import type { Knex } from 'knex';
import { inTransaction } from '../inTransaction';

/** A transaction during which no estate is written, for a purge or a rename. Like a writer, it locks the estates' rows first. */
export function whileEstatesWait<T>(
  knex: Knex,
  work: (transaction: Knex) => Promise<T>,
): Promise<T> {
  return inTransaction(
    knex,
    async transaction => {
      await transaction('estates').orderBy('name').forUpdate().select('name');
      return work(transaction);
    },
    { maxIdle: 60_000 },
  );
}
