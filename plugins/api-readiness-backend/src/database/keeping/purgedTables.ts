import { randomUUID } from 'node:crypto';
import {
  criterionKey,
  fingerprint,
  redactContent,
  redactObserved,
  redactRegisters,
  redactReview,
  redactSchemas,
  redactStored,
  type Redactor,
  type RepositoryContent,
  type SeenProof,
} from 'api-readiness-engine/internal';
import type { Knex } from 'knex';
import { FailureStore } from '../FailureStore';
import { HistoryStore } from '../HistoryStore';
import { carryIncidentNotices } from './rewriting';

export type Row = Record<string, string>;

export interface PurgedTable {
  name: string;
  /** The columns of its primary key. */
  key: string[];
  /** The columns of JSON that hold text from outside, and how each is redacted. */
  texts: Record<string, (value: never, redact: Redactor) => unknown>;
  /** Rows in one transaction, if they are large. */
  batch?: number;
  /** The column that names the estate whose writer and readers must load it again. */
  estate?: string;
  /** Brings along what is derived from the text, once `after` is stored. */
  derive?(knex: Knex, before: Row, after: Row): Promise<unknown>;
}

/** Proofs, and what owners were told of them, are found by the wording of their criterion. */
async function followCriteria(knex: Knex, before: Row, after: Row) {
  const [old, now] = [before, after].map(({ content }) =>
    ((JSON.parse(content) as RepositoryContent | null)?.records ?? []).flatMap(
      ({ id, key, criteria }) =>
        criteria.map(one => ({ ...one, record: id, recordKey: key })),
    ),
  );
  for (const [index, from] of old.entries()) {
    const to = now[index];
    if (from.text === to.text) continue;
    for (const { body, ...key } of await knex('proofs')) {
      const proof: SeenProof = JSON.parse(body);
      if (proof.criterion !== criterionKey(from, proof.api)) continue;
      await knex('proofs').where(key).delete();
      await new HistoryStore(knex).saveProofs([
        { ...proof, criterion: criterionKey(to, proof.api) },
      ]);
    }
    const hashes = [from, to].map(({ text }) => fingerprint({ title: text }));
    await knex('notices')
      .where('key', 'like', 'proof %')
      .update({ body: knex.raw('replace(body, ?, ?)', hashes) });
  }
}

/** Each table is here or in `TABLES_WITHOUT_TEXT`. A test checks that. */
export const PURGED_TABLES: PurgedTable[] = [
  {
    name: 'repositories',
    key: ['name'],
    batch: 1,
    texts: {
      content: redactContent,
      last_good_registers: redactRegisters,
      error: redactObserved,
    },
    async derive(knex, before, after) {
      await followCriteria(knex, before, after);
      await knex('repositories')
        .where({ name: after.name })
        .update({ revision: randomUUID() });
    },
  },
  {
    name: 'reviews',
    key: ['id'],
    texts: { body: redactReview },
    // Its key is a hash of the comment, and is of use only while the review is being sent.
    derive: (knex, { id }) =>
      knex('reviews')
        .where({ id })
        .update({ key: null, rewrites: knex.raw('rewrites + 1') }),
  },
  {
    name: 'estates',
    key: ['name'],
    batch: 1,
    estate: 'name',
    texts: {
      assessment: redactObserved,
      error: redactObserved,
      definitions: redactSchemas,
    },
    derive: carryIncidentNotices,
  },
  {
    name: 'instances',
    key: ['id'],
    estate: 'estate',
    texts: { body: redactObserved },
  },
  {
    name: 'failures',
    key: ['id'],
    estate: 'estate',
    texts: { body: redactObserved },
    derive: (knex, { id }) => new FailureStore(knex).refile(id),
  },
  {
    name: 'spans',
    key: ['id'],
    estate: 'estate',
    texts: { body: redactObserved },
    // Its key is a hash of the text. Two spans may now read the same, and keys must differ.
    derive: (knex, { id }) =>
      knex('spans').where({ id }).update({ key: randomUUID() }),
  },
  {
    name: 'proofs',
    key: ['estate', 'criterion'],
    estate: 'estate',
    texts: { body: redactStored },
  },

  { name: 'pull_requests', key: ['id'], texts: { body: redactObserved } },
];

/** They hold only names, hashes and times, which are not redacted when they are read. */
export const TABLES_WITHOUT_TEXT = [
  'departed_estates',
  'dropped_failures',
  'estate_access',
  'first_readers',
  'notices',
  'purges',
  'replicas',
  'requests',
  'revisions',
];
