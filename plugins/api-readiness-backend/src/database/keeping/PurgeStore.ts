import { yieldToEventLoop, type Redactor } from 'api-readiness-engine/internal';
import type { Knex } from 'knex';
import { MAX_SILENCE } from '../ReplicaStore';
import { PURGED_TABLES, type PurgedTable, type Row } from './purgedTables';
import { noteRewrite, whileEstatesWait } from './rewriting';

interface Progress {
  /** The table that is next, and the key of its last row that is done. Absent when all are. */
  table?: string;
  after?: string[];
  /** A replica with other rules was running, and may have written behind the purge. */
  isProvisional?: boolean;
  isCompacted?: boolean;
}

const START: Progress = { table: PURGED_TABLES[0].name };
const BATCH_SIZE = 200;

/** The columns that redaction changes, with their new text. */
function changesTo(row: Row, { texts }: PurgedTable, redact: Redactor): Row {
  return Object.fromEntries(
    Object.entries(texts).flatMap(([column, change]) => {
      if (row[column] === null) return [];
      const value: unknown = JSON.parse(row[column]);
      const text = JSON.stringify(change(value as never, redact));
      return text === JSON.stringify(value) ? [] : [[column, text]];
    }),
  );
}

async function vacuumPostgres(knex: Knex): Promise<void> {
  const connection = await knex.client.acquireConnection();
  const run = (sql: string, ...names: string[]) =>
    knex.raw(sql, names).connection(connection);
  try {
    // While it waits for a table, as behind a backup, every page would wait behind it.
    await run("SET lock_timeout = '2s'");
    for (const { name } of PURGED_TABLES)
      await run('VACUUM (FULL, ANALYZE) ??', name);
  } finally {
    await run('RESET lock_timeout').finally(() =>
      knex.client.releaseConnection(connection),
    );
  }
}

/** Redacts again all that is stored. Each batch is one transaction with its progress, so any replica can carry on. */
export class PurgeStore {
  constructor(private readonly knex: Knex) {}

  /**
   * Does what is left to do for these rules, and says how many rows that changed.
   *
   * @param rules - Differs whenever `redact` may.
   */
  async run(rules: string, redact: Redactor): Promise<number> {
    const hasOthers = await this.#hasOtherRules(rules);
    const stored = await this.knex('purges').where({ rules }).first();
    const progress: Progress = stored ? JSON.parse(stored.progress) : START;
    let first = progress.isProvisional ? START : progress;
    if (hasOthers) first = { ...progress, isProvisional: true };
    // From now on text is written under these rules, so a return to any others needs a new purge.
    if (first === START) await this.knex('purges').whereNot({ rules }).delete();
    if (JSON.stringify(first) !== stored?.progress)
      await this.#save(this.knex, rules, first);

    let changed = 0;
    for (let { table } = first; table; await yieldToEventLoop()) {
      const batch = await whileEstatesWait(this.knex, transaction =>
        this.#nextBatch(transaction, rules, redact, first),
      );
      changed += batch.changed;
      table = batch.table;
    }
    return changed;
  }

  /** Rewrites the database's files, where the old text lingers in free space. Once, after a purge that is final. */
  async compact(rules: string): Promise<void> {
    const { knex } = this;
    const finished = () => knex('purges').where({ rules, progress: '{}' });
    if (!(await finished().first())) return;
    if (knex.client.dialect === 'postgresql') await vacuumPostgres(knex);
    else {
      await knex.raw('VACUUM');
      await knex.raw('PRAGMA wal_checkpoint(TRUNCATE)');
    }
    const progress: Progress = { isCompacted: true };
    await finished().update({ progress: JSON.stringify(progress) });
  }

  async #hasOtherRules(rules: string): Promise<boolean> {
    const live = await this.knex('replicas')
      .where('seen_at', '>=', Date.now() - MAX_SILENCE)
      .pluck('rules');
    return live.some(other => other !== rules);
  }

  async #save(knex: Knex, rules: string, progress: Progress): Promise<void> {
    await knex('purges')
      .insert({ rules, progress: JSON.stringify(progress) })
      .onConflict('rules')
      .merge();
  }

  /** @param own - Stands in if a replica with other rules has deleted the progress. */
  async #nextBatch(knex: Knex, rules: string, redact: Redactor, own: Progress) {
    const stored = await knex('purges').where({ rules }).forUpdate().first();
    const progress: Progress = stored
      ? JSON.parse(stored.progress)
      : { ...own, isProvisional: true };
    const index = PURGED_TABLES.findIndex(one => one.name === progress.table);
    if (index < 0) return { changed: 0 };
    const table = PURGED_TABLES[index];
    const { name, key, batch = BATCH_SIZE } = table;

    const query = knex(name).orderBy(key).limit(batch).forUpdate();
    if (progress.after)
      query.whereRaw(
        `(${key.map(() => '??')}) > (${key.map(() => '?')})`,
        key.concat(progress.after),
      );
    const rows: Row[] = await query;
    const changed: Row[] = [];
    for (const row of rows) {
      const changes = changesTo(row, table, redact);
      if (Object.keys(changes).length === 0) continue;
      await knex(name)
        .where(Object.fromEntries(key.map(column => [column, row[column]])))
        .update(changes);
      await table.derive?.(knex, row, { ...row, ...changes });
      changed.push(row);
    }
    if (changed.length > 0)
      await noteRewrite(
        knex,
        changed.flatMap(row => (table.estate ? row[table.estate] : [])),
      );

    const next =
      rows.length < batch
        ? { table: PURGED_TABLES[index + 1]?.name }
        : { table: name, after: key.map(column => rows[batch - 1][column]) };
    await this.#save(knex, rules, {
      ...next,
      isProvisional: progress.isProvisional,
    });
    return { changed: changed.length, table: next.table };
  }
}
