import type { Knex } from 'knex';
import { isPostgres } from './dialect';

/** @param maxIdle - In milliseconds. PostgreSQL then ends the transaction, so that a paused process does not hold its locks indefinitely. */
export async function inTransaction<T>(
  knex: Knex,
  work: (transaction: Knex) => Promise<T>,
  maxIdle = 15_000,
): Promise<T> {
  let cause: unknown;
  try {
    return await knex.transaction(async transaction => {
      if (isPostgres(knex))
        await transaction.raw(
          `SET LOCAL idle_in_transaction_session_timeout = ${maxIdle}`,
        );
      return work(transaction).catch(error => {
        cause = error;
        throw error;
      });
    });
  } catch (error) {
    // SQLite rolls back by itself when its disk is full. Knex's rollback then fails, and that error would hide the cause.
    throw cause ?? error;
  }
}
