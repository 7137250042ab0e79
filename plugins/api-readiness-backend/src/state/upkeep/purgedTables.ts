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

/** Returns the same object if there is nothing to hide. */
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
  /** The column that identifies a row's content, and orders the scan. */
  key: string;
  /** The columns of JSON that hold free text, and how each is hidden. */
  texts: Record<string, Hide>;
  /** A smaller batch size, for a table with large rows. */
  batch?: number;
  /** The other columns that follow from a row's new text. */
  derive?(row: Row): object;
  /** The revision to raise, if readers cache the rows. */
  topic?: Topic;
}

/** Tables that cannot be rebuilt from Git or an estate. The purge rewrites their free text. */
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
    // The key is a hash of the comment, and is needed only to recognise a retry.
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
    // The key is a hash of the text. Two spans may be equal once redacted, and keys must be unique.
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
    texts: { error: by('observed') },
  },
  {
    name: 'assessment_rows',
    key: 'id',
    source: 'estate',
    texts: { body: by('observed') },
  },
  {
    name: 'definitions',
    key: 'id',
    source: 'estate',
    batch: 25,
    texts: { body: by('prose') },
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

/** Tables with only names, hashes and times. A test checks that every table is in one of the three lists. */
export const TABLES_WITHOUT_TEXT = [
  'daily_totals',
  'departed_estates',
  'dropped_failures',
  'estate_access',
  'estate_ids',
  'inbox_looks',
  'notices',
  'proofs',
  'purges',

  'replicas',
  'requests',
  'revisions',
  'setup_changes',
  'series',
  'trusted_time',
  'watches',
  'weekly_inboxes',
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
      // The stores treat a damaged row as absent. It must not stop the purge of the other rows.
    }
  }
  return changes;
}
