import { randomUUID } from 'node:crypto';
import {
  STOPPABLE_CLOCK,
  stopDatabaseClock,
  PostgresServer,
} from 'api-readiness-test-support';
import Database from 'better-sqlite3';
import createKnex from 'knex';

export async function restoreSqlite(dump: string, filename: string) {
  new Database(filename).exec(dump).close();
  return createKnex({
    client: 'better-sqlite3',
    connection: { filename },
    useNullAsDefault: true,
  });
}

export async function restorePostgres(dump: string, server: PostgresServer) {
  const open = (database?) =>
    createKnex({
      client: 'pg',
      connection: { ...server.connection, database },
      ...STOPPABLE_CLOCK,
    });
  // Knex would take a question mark in the dump for a placeholder.
  async function run(sql, database?) {
    const { client } = open(database);
    const connection = await client.acquireRawConnection();
    await connection.query(sql).finally(() => connection.end());
    await client.destroy();
  }
  const database = randomUUID();
  await run(`CREATE DATABASE "${database}"`);
  await run(dump, database);
  const knex = open(database);
  // The test has stopped the process's clock at the release's time.
  await stopDatabaseClock(knex);
  return knex;
}
