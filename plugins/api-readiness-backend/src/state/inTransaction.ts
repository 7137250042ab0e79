import type { Knex } from 'knex';
import { isPostgres } from './dialect';

interface Options {
  /** In milliseconds. PostgreSQL then ends the transaction, so that a paused process does not hold its locks indefinitely. */
  maxIdle?: number;
  /** Whether SQLite's commit, which blocks the portal's thread, waits for the disk. */
  isDurable?: boolean;
}

/** The setting belongs to a connection, and cannot change inside a transaction. */
async function withoutSync<T>(
  knex: Knex,
  work: (connection: unknown) => Promise<T>,
): Promise<T> {
  const connection = await knex.client.acquireConnection();
  const setMode = (mode: string) =>
    knex.raw(`PRAGMA synchronous = ${mode}`).connection(connection);
  try {
    await setMode('NORMAL');
    return await work(connection).finally(() => setMode('FULL'));
  } finally {
    await knex.client.releaseConnection(connection);
  }
}

export async function inTransaction<T>(
  knex: Knex,
  work: (transaction: Knex) => Promise<T>,
  { maxIdle = 15_000, isDurable = true }: Options = {},
): Promise<T> {
  let cause: unknown;
  const run = (connection?: unknown) =>
    knex.transaction(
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
  try {
    return await (isDurable || isPostgres(knex)
      ? run()
      : withoutSync(knex, run));
  } catch (error) {
    // SQLite rolls back by itself when its disk is full. Knex's rollback then fails, and that error would hide the cause.
    throw cause ?? error;
  }
}
