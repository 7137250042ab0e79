import { suiteScratch } from 'api-readiness-test-support';
import createKnex from 'knex';
import { inTransaction } from './inTransaction';
import { openStores } from './openStores';

const [NORMAL, FULL] = [1, 2];
const scratch = suiteScratch();

it('lets SQLite skip the wait for the disk only where that was asked for', async () => {
  const knex = createKnex({
    client: 'better-sqlite3',
    connection: { filename: `${scratch.folder()}/db` },
    useNullAsDefault: true,
  });
  const modeOf = async db =>
    (await db.raw('PRAGMA synchronous'))[0].synchronous;
  const lax = { isDurable: false };
  await openStores({ getClient: async () => knex });

  expect(await inTransaction(knex, modeOf)).toBe(FULL);
  expect(
    await Promise.all([inTransaction(knex, modeOf, lax), modeOf(knex)]),
  ).toEqual([NORMAL, FULL]);
  await expect(
    inTransaction(knex, async db => db.raw('nonsense'), lax),
  ).rejects.toMatchObject({ code: 'SQLITE_ERROR' });
  expect(await modeOf(knex)).toBe(FULL);
  await knex.destroy();
});
