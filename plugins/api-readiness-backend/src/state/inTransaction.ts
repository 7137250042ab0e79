import type { Knex } from 'knex';
import { isPostgres } from './dialect';

interface Options {
  /** In milliseconds. PostgreSQL then ends the transaction, so that a paused process does not hold its locks indefinitely. */
  maxIdle?: number;
  /** Whether SQLite's commit, which blocks the portal's thread, waits for the disk. */
  isDurable?: boolean;
}

export async function inTransaction<T>(
  knex: Knex,
  work: (transaction: Knex) => Promise<T>,
  { maxIdle = 15_000, isDurable = true }: Options = {},
): Promise<T> {
  // The setting belongs to a connection, and cannot change inside a transaction.
  const connection =
    isDurable || isPostgres(knex)
      ? undefined
      : await knex.client.acquireConnection();
  let cause: unknown;
  try {
    connection?.pragma('synchronous = NORMAL');
    return await knex.transaction(
      async transaction => {
        if (isPostgres(knex))
          await transaction.raw(
            `SET LOCAL idle_in_transaction_session_timeout = ${maxIdle}`,
          );
        return work(transaction).catch(error => {
          cause = error;
          throw error;
        });
      },
      { connection },
    );
  } catch (error) {
    // SQLite rolls back by itself when its disk is full. Knex's rollback then fails, and that error would hide the cause.
    throw cause ?? error;
  } finally {
    connection?.pragma('synchronous = FULL');
    if (connection) await knex.client.releaseConnection(connection);
  }
}
