import { carriedKey, yieldToEventLoop } from 'api-readiness-engine';
import type { Knex } from 'knex';
import { fromColumn } from '../columns';
import { compactFiles } from './compactFiles';
import { textRules, type TextRules } from './Hiding';
import {
  emptyTally,
  isMuch,
  patternId,
  PatternSurvey,
  type Tally,
} from './PatternSurvey';
import {
  changesTo,
  COPIED_TABLES,
  PURGED_TABLES,
  type PurgedTable,
  type Row,
} from './purgedTables';
import { whileEstatesWait } from './whileEstatesWait';
import { RevisionStore } from '../RevisionStore';

export interface PurgeRules {
  /** A hash of the built-in rules' version and the patterns. */
  id: string;
  patterns: string[];
  /** The ids in `confirmRedact`. These patterns are applied however much they change. */
  confirmed: string[];
}

/** A pattern that would change much of a table. */
export interface HeldPattern {
  id: string;
  table: string;
  rows: number;
  total: number;
}

/** `survey` applies the built-in rules and measures the patterns, `apply` applies those, and `copies` waits for new readings. */
const STEPS = ['survey', 'apply', 'copies', 'done'] as const;

interface Progress {
  step: (typeof STEPS)[number];
  /** The current table, by default the step's first, and the key of its last finished row. */
  table?: string;
  after?: string;
  tally?: Tally;
  /** The ids of the patterns that match something, and are not applied yet. */
  found: string[];
  held: HeldPattern[];
  /** A replica with other rules was running, and may have written rows that the purge had already passed. */
  isProvisional?: boolean;
  /** The step at which the files were last rewritten. */
  compactedAt?: string;
}

export interface PurgeResult {
  /** How many rows this run rewrote. */
  changed: number;
  held: HeldPattern[];
  /** A repository or an estate whose stored copy has yet to be replaced. */
  waitsFor?: string;
  /** Nothing is stored that the rules would change. */
  isComplete: boolean;
}

const START: Progress = { step: 'survey', found: [], held: [] };
const BATCH_SIZE = 250;
/** Progress is saved seldom, because each commit waits for the disk and repeating a batch is harmless. */
const BATCHES_PER_SAVE = 20;

const tablesOf = ({ step }: Progress) =>
  step === 'copies' ? COPIED_TABLES : PURGED_TABLES;

const tableIndexOf = (progress: Progress) =>
  Math.max(
    0,
    tablesOf(progress).findIndex(({ name }) => name === progress.table),
  );

const isHeld = ({ held }: Progress, id: string) =>
  held.some(one => one.id === id);

/** The progress after a table is finished. */
function nextTable(progress: Progress, confirmed: string[]): Progress {
  const { step, table, after, tally = emptyTally(), ...next } = progress;
  const [done, following] = tablesOf(progress).slice(tableIndexOf(progress));
  for (const [id, taken] of Object.entries(tally.taken)) {
    next.found = [...new Set([...next.found, id])];
    if (isMuch(taken, tally) && !confirmed.includes(id))
      next.held = [
        ...next.held,
        { id, table: done.name, rows: taken.rows, total: tally.rows },
      ];
  }
  if (following) return { ...next, step, table: following.name };
  if (step === 'copies') return { ...next, step: 'done' };
  const waiting = next.found.filter(id => next.held.some(one => one.id === id));
  return step === 'survey' && waiting.length < next.found.length
    ? { ...next, step: 'apply' }
    : { ...next, step: 'copies', found: waiting };
}

/** New built-in rules may change an incident's error, and so its id. This keeps who was notified of it. */
async function carryIncidentNotices(knex: Knex): Promise<void> {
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

/** Applies new rules of redaction to what is stored, in small batches, so that any replica can carry on. */
export class PurgeStore {
  constructor(private readonly knex: Knex) {}

  /** Continues the purge for these rules. It stops early if another replica is running it too. */
  async run(rules: PurgeRules, signal?: AbortSignal): Promise<PurgeResult> {
    let progress = await this.#resume(rules);
    const survey = new PatternSurvey(rules.patterns);
    const rulesOf = {
      survey: () => [],
      apply: () =>
        rules.patterns.filter(one => !isHeld(progress, patternId(one))),
      copies: () => rules.patterns,
    };
    const made = new Map<string, TextRules>();
    let saved = progress;
    let batches = 0;
    let changed = 0;
    let waitsFor: string | undefined;
    while (progress.step !== 'done' && !signal?.aborted) {
      const { step } = progress;
      const hide = made.get(step) ?? textRules(rulesOf[step]());
      made.set(step, hide);
      const table = tablesOf(progress)[tableIndexOf(progress)];
      const tally =
        step === 'survey'
          ? structuredClone(progress.tally ?? emptyTally())
          : undefined;
      const { dirty, after } = await this.#scan(table, progress.after, () => {
        if (!tally) return hide;
        const count = survey.addRow(tally);
        return {
          prose: text => count(hide.prose(text)),
          observed: text => count(hide.observed(text)),
        };
      });
      if (dirty.length > 0 && 'source' in table) {
        waitsFor = dirty[0][String(table.source)];
        break;
      }
      if (dirty.length > 0) changed += await this.#rewrite(table, dirty, hide);
      progress =
        after === undefined
          ? nextTable({ ...progress, tally }, rules.confirmed)
          : { ...progress, tally, after };

      if (after !== undefined && ++batches % BATCHES_PER_SAVE > 0) continue;
      if (!(await this.#advance(rules.id, saved, progress)))
        return { changed, held: [], isComplete: false };
      saved = progress;
    }
    const { step, held, isProvisional } = progress;
    return {
      changed,
      held,
      waitsFor,
      isComplete: step === 'done' && held.length === 0 && !isProvisional,
    };
  }

  /** Rewrites the database's files: once the rows are purged, and again if copies were replaced after that. */
  async compact(rules: string): Promise<void> {
    const progress = await this.#load(rules);
    if (!progress || progress.isProvisional) return;
    const { step, compactedAt } = progress;
    if (step === 'survey' || step === 'apply' || step === compactedAt) return;
    const names = [...PURGED_TABLES, ...COPIED_TABLES].map(({ name }) => name);
    await compactFiles(this.knex, [...new Set(names)]);
    await this.#advance(rules, progress, { ...progress, compactedAt: step });
  }

  async #load(rules: string): Promise<Progress | undefined> {
    const row = await this.knex('purges').where({ rules }).first();
    return fromColumn<Progress>(row?.progress ?? null, ({ step }) =>
      STEPS.includes(step),
    );
  }

  async #resume({ id, confirmed }: PurgeRules): Promise<Progress> {
    const { knex } = this;
    const stored = await this.#load(id);
    const others = await knex('replicas').pluck('rules');
    let progress = stored ?? START;
    if (others.some(other => other !== id))
      progress = { ...progress, isProvisional: true };
    else if (progress.isProvisional) progress = START;

    const { step, found, isProvisional } = progress;
    const held = progress.held.filter(one => !confirmed.includes(one.id));
    if (held.length < progress.held.length)
      progress =
        step === 'survey'
          ? { ...progress, held }
          : { step: 'apply', found, held, isProvisional };

    // New text is written under these rules, so going back to earlier rules needs a new purge.
    if (progress === START)
      await knex('purges').whereNot({ rules: id }).delete();
    if (!stored) await carryIncidentNotices(knex);
    if (JSON.stringify(progress) !== JSON.stringify(stored))
      await knex('purges')
        .insert({ rules: id, progress: JSON.stringify(progress) })
        .onConflict('rules')
        .merge();
    return progress;
  }

  /** False if another replica has changed the progress. */
  async #advance(
    rules: string,
    from: Progress,
    to: Progress,
  ): Promise<boolean> {
    const updated = await this.knex('purges')
      .where({ rules, progress: JSON.stringify(from) })
      .update({ progress: JSON.stringify(to) });
    return updated > 0;
  }

  /** Reads one batch, with no lock. `after` is absent at the end of the table. */
  async #scan(
    table: PurgedTable,
    from: string | undefined,
    rulesForRow: () => TextRules,
  ) {
    const { name, key, batch = BATCH_SIZE } = table;
    await yieldToEventLoop();
    const query = this.knex(name).orderBy(key).limit(batch);
    const rows: Row[] = await (from === undefined
      ? query
      : query.where(key, '>', from));
    const dirty: Row[] = [];
    for (const row of rows) {
      await yieldToEventLoop();
      const changes = await changesTo(row, table, rulesForRow());
      if (Object.keys(changes).length > 0) dirty.push(row);
    }
    return {
      dirty,
      after: rows.length < batch ? undefined : rows[batch - 1][key],
    };
  }

  /** The rows are read again under a lock, since their writers may have changed them. */
  #rewrite(
    table: PurgedTable,
    dirty: Row[],
    rules: TextRules,
  ): Promise<number> {
    const { name, key } = table;
    return whileEstatesWait(this.knex, async knex => {
      const rows: Row[] = await knex(name)
        .whereIn(
          key,
          dirty.map(row => row[key]),
        )
        .forUpdate();
      let changed = 0;
      for (const row of rows) {
        await yieldToEventLoop();
        const changes = await changesTo(row, table, rules);
        if (Object.keys(changes).length === 0) continue;
        changed += await knex(name)
          .where(key, row[key])
          .update({
            ...changes,
            ...table.derive?.({ ...row, ...changes }),
          });
      }
      if (changed > 0 && table.topic)
        await new RevisionStore(knex).noteChange(table.topic);
      return changed;
    });
  }
}
