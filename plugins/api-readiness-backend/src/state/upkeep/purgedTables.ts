import { randomUUID } from 'node:crypto';
import {
  failureGroupKey,
  hideFreeText,
  hideInContent,
  hideInFailure,
  hideInReview,
  type Redactor,
} from 'api-readiness-engine';
import type { Topic } from '../RevisionStore';
import { searchTextOf } from '../failureSearch';
import type { TextRules } from './Hiding';

export type Row = Record<string, string>;

/** Gives the value itself, if it holds nothing to hide. */
type Hide = (value: never, rules: TextRules) => unknown;

const by =
  (
    type: keyof TextRules,
    hide: (value: never, redact: Redactor) => unknown = hideFreeText,
  ): Hide =>
  (value, rules) =>
    hide(value, rules[type]);

export interface PurgedTable {
  name: string;
  /** The column of its primary key. */
  key: string;
  /** The columns of JSON that hold free text, and how each is hidden. */
  texts: Record<string, Hide>;
  /** Rows in one query, if they are large. */
  batch?: number;
  /** The other columns that follow from a row's new text. */
  derive?(row: Row): object;
  /** The revision to raise, if readers cache the rows. */
  topic?: Topic;
}

/** What cannot be read again. Its free text is rewritten. */
export const PURGED_TABLES: PurgedTable[] = [
  {
    name: 'repositories',
    key: 'name',
    batch: 1,
    texts: { last_good_registers: by('prose') },
  },
  {
    name: 'reviews',
    key: 'id',
    texts: { body: by('prose', hideInReview) },
    // Its key is a hash of the comment, and is of use only while the review is being sent.
    derive: () => ({ key: null }),
    topic: 'reviews',
  },
  {
    name: 'failures',
    key: 'id',
    texts: { body: by('observed', hideInFailure) },
    derive: ({ body }) => ({
      search_text: searchTextOf(JSON.parse(body)),
      group_key: failureGroupKey(JSON.parse(body)),
    }),
  },

  { name: 'pull_requests', key: 'id', texts: { body: by('observed') } },
  {
    name: 'spans',
    key: 'id',
    texts: { body: by('observed') },
    // Its key is a hash of the text. Two spans may now read the same, and keys must differ.
    derive: () => ({ key: randomUUID() }),
  },
];

/** Copies of what Git or an estate says. They are never rewritten: the next reading replaces them. */
export const COPIED_TABLES: (PurgedTable & { source: string })[] = [
  {
    name: 'repositories',
    key: 'name',
    source: 'name',
    batch: 1,
    texts: { content: by('prose', hideInContent), error: by('observed') },
  },
  {
    name: 'estates',
    key: 'name',
    source: 'name',
    batch: 1,
    texts: {
      assessment: by('observed'),
      error: by('observed'),
      definitions: by('prose'),
    },
  },
  {
    name: 'instances',
    key: 'id',
    source: 'estate',
    texts: { body: by('observed') },
  },
  {
    name: 'finding_details',
    key: 'id',
    source: 'estate',
    // A detail's `action` is free text only under the key `details`.
    texts: {
      body: by(
        'observed',
        (details, redact) => hideFreeText({ details }, redact).details,
      ),
    },
  },
];

/** They hold only names, hashes and times. Each table is in one of these lists, which a test checks. */
export const TABLES_WITHOUT_TEXT = [
  'departed_estates',
  'dropped_failures',
  'estate_access',
  'estate_ids',
  'notices',
  'proofs',
  'purges',
  'replicas',
  'requests',
  'revisions',
  'trusted_time',
];

/** The columns in which the rules find something, with their new text. */
export async function changesTo(
  row: Row,
  { texts }: PurgedTable,
  rules: TextRules,
): Promise<Row> {
  const changes: Row = {};
  for (const [column, hide] of Object.entries(texts)) {
    try {
      const value: unknown = JSON.parse(row[column]);
      const hidden = value === null ? value : await hide(value as never, rules);
      if (hidden !== value) changes[column] = JSON.stringify(hidden);
    } catch {
      // The stores take a damaged row as absent, and it must not stop the purge of the others.
    }
  }
  return changes;
}
