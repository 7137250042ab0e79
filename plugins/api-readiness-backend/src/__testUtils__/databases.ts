import { randomUUID } from 'node:crypto';
import {
  STOPPABLE_CLOCK,
  describeWith,
  PostgresServer,
} from 'api-readiness-test-support';
import createKnex, { type Knex } from 'knex';

/** Runs a suite on SQLite and on a real PostgreSQL. `open` gives an empty database each time. */
export function describeOnEachDatabase(
  name: string,
  suite: (open: () => Promise<Knex>) => void,
) {
  function withCleanup(configOf: () => Promise<Knex.Config>) {
    const opened: Knex[] = [];
    suite(async () => {
      opened.push(createKnex(await configOf()));
      return opened[opened.length - 1];
    });
    // After the suite's own hooks, which stop what still reads the database.
    afterEach(() => Promise.all(opened.splice(0).map(knex => knex.destroy())));
  }

  describe(`${name}, on SQLite`, () => {
    withCleanup(async () => ({
      client: 'better-sqlite3',
      connection: { filename: ':memory:' },
      useNullAsDefault: true,
    }));
  });

  describeWith(...PostgresServer.programs)(`${name}, on PostgreSQL`, () => {
    let server: PostgresServer;
    beforeAll(async () => {
      server = await PostgresServer.start();
    }, 120_000);
    afterAll(() => server?.stop());
    withCleanup(async () => {
      const database = randomUUID();
      const admin = createKnex({ client: 'pg', connection: server.connection });
      await admin
        .raw('CREATE DATABASE ??', [database])
        .finally(() => admin.destroy());
      return {
        client: 'pg',
        connection: { ...server.connection, database },
        ...STOPPABLE_CLOCK,
      };
    });
  });
}
