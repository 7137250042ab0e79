// Deleted text lingers in a database's free space, until its files are rewritten.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Knex } from 'knex';
import { isPostgres } from '../dialect';

async function vacuumPostgres(knex: Knex, tables: string[]): Promise<void> {
  const connection = await knex.client.acquireConnection();
  const run = (sql: string, ...names: string[]) =>
    knex.raw(sql, names).connection(connection);
  try {
    // If VACUUM waited for a lock, such as a backup's, every other query would queue behind it.
    await run("SET lock_timeout = '2s'");
    for (const name of tables) await run('VACUUM (FULL, ANALYZE) ??', name);
  } finally {
    await run('RESET lock_timeout').finally(() =>
      knex.client.releaseConnection(connection),
    );
  }
}

// The thread loads the driver from where Knex does.
const VACUUM_THREAD = `
  const { file, knex } = require('node:worker_threads').workerData;
  const Database = require('node:module').createRequire(knex)('better-sqlite3');
  const database = new Database(file);
  try {
    database.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)');
  } finally {
    database.close();
  }
`;

/** SQLite blocks the event loop, so VACUUM runs in a thread. The plugin's queries meanwhile wait for their one connection. */
async function vacuumSqlite(knex: Knex): Promise<void> {
  const [{ file }] = await knex.raw('PRAGMA database_list');
  if (!file) return;
  const connection = await knex.client.acquireConnection();
  try {
    const workerData = { file, knex: require.resolve('knex') };
    await once(new Worker(VACUUM_THREAD, { eval: true, workerData }), 'exit');
  } finally {
    await knex.client.releaseConnection(connection);
  }
}

export function compactFiles(knex: Knex, tables: string[]): Promise<void> {
  return isPostgres(knex) ? vacuumPostgres(knex, tables) : vacuumSqlite(knex);
}
