// What a purge and a rename both need, to change rows that others write and cache.
import { randomUUID } from 'node:crypto';
import { carriedKey } from 'api-readiness-engine';
import type { Knex } from 'knex';
import { isPostgres } from '../dialect';
import { fromColumn } from '../columns';
import { databaseTime } from '../DatabaseClock';
import { RevisionStore } from '../RevisionStore';

/** A transaction during which no estate is written. It locks in the order in which their writers do. */
export function whileEstatesWait<T>(
  knex: Knex,
  work: (transaction: Knex) => Promise<T>,
): Promise<T> {
  return knex.transaction(async transaction => {
    // A process that is paused here must not stop every estate for good.
    if (isPostgres(knex))
      await transaction.raw(
        'SET LOCAL idle_in_transaction_session_timeout = 60000',
      );
    await transaction('estates').orderBy('name').forUpdate().select('name');
    return work(transaction);
  });
}

/** Readers cache by revisions, and the writers of these estates remember their rows. All must load them again. */
export async function noteRewrite(knex: Knex, estates: string[] = []) {
  await new RevisionStore(knex).noteChange('rewrites');
  for (const name of new Set(estates)) {
    await knex('estates')
      .where({ name })
      .update({ revision: randomUUID(), definitions_revision: randomUUID() });
    await knex('estates')
      .where({ name })
      .whereNotNull('holder')
      .update({ holder: null, lease_until: databaseTime(knex, -1) });
  }
}

/** An incident's id is made of its estate and its error. This keeps who was told of it, for when the id changes. */
export async function carryIncidentNotices(knex: Knex): Promise<void> {
  const rows = await knex('notices').where('key', 'like', 'incident %');
  for (const { key, body } of rows) {
    const owner = key.split(' ').slice(2).join(' ');
    const state = fromColumn<{ state: string }>(body)?.state;
    if (state)
      await knex('notices')
        .insert({ key: carriedKey(owner, state), body })
        .onConflict('key')
        .ignore();
  }
}
