import { z } from 'zod';
import { fingerprint } from '../../util/json/fingerprint';
import { validate } from '../../util/json/validate';
import { hideFreeText } from '../../util/redaction/freeText';
import {
  patternsOf,
  redactBuiltIn,
  type Redactor,
} from '../../util/redaction/redact';
import { yieldToEventLoop } from '../../util/runtime/timeSlices';
import { readIssue, type Issue } from './readIssue';
import type { ParsedRecord } from './types';

export const MAX_ISSUES = 10_000;
const MAX_BODY_LENGTH = 262_144;
const MAX_TITLE_LENGTH = 1000;
const MAX_LABELS = 100;

/** A tracker whose issues are read as records. @public */
export interface RecordSource {
  /** Unique among sources and repositories. Reviews are stored under it, so it should not change. */
  readonly name: string;
  /** What an operator should check when a read fails, such as "its token". */
  readonly hint?: string;
  /** All of its issues, as they are now. If it rejects, those of the last good read are kept. */
  read(signal: AbortSignal): Promise<Issue[]>;
}

const listSchema = z.array(z.unknown()).max(MAX_ISSUES);
const issueSchema = z.object({
  project: z.string().min(1).max(200),
  number: z.int().nonnegative(),
  title: z.string(),
  body: z.string(),
  isOpen: z.boolean(),
  labels: z.array(z.string()),
  createdAt: z
    .string()
    .regex(/^\d{4}-\d\d-\d\d/)
    .optional(),
  // Only HTTP and HTTPS, because it is shown as a link.
  url: z
    .url({ protocol: /^https?$/ })
    .max(2000)
    .optional(),
});

/** Anyone can write a long issue, so it is truncated instead of refused. Truncating before redaction could split a secret. */
function redactAndCut(issue: Issue): Issue {
  function cut(text: string, length: number): string {
    const whole = redactBuiltIn(text);
    // Cut between words, because the configured patterns run later and would miss half a secret.
    return whole.length > length
      ? whole.slice(0, length).replace(/\s\S{1,256}$/, '')
      : whole;
  }
  return {
    ...issue,
    project: redactBuiltIn(issue.project),
    title: cut(issue.title, MAX_TITLE_LENGTH),
    body: cut(issue.body, MAX_BODY_LENGTH),
    labels: issue.labels
      .slice(0, MAX_LABELS)
      .map(label => cut(label, MAX_TITLE_LENGTH)),
    url: issue.url && redactBuiltIn(issue.url),
  };
}

/** Turns one source's issues into records, and parses only those that have changed. */
export class RecordSourceReader {
  /** By the fingerprint of the issue. */
  #parsed = new Map<string, ParsedRecord>();

  constructor(
    readonly source: RecordSource,
    private readonly redact: Redactor,
  ) {}

  /** @throws Error if the source does, or if what it returns is not valid. */
  async read(signal: AbortSignal): Promise<ParsedRecord[]> {
    const { source, redact } = this;
    const list = validate(listSchema, await source.read(signal), 'Its result');
    const parsed = new Map<string, ParsedRecord>();
    const paths = new Set<string>();
    for (const [index, given] of list.entries()) {
      await yieldToEventLoop();
      const issue = validate(issueSchema, given, `The issue at index ${index}`);
      const key = fingerprint(issue);
      const record =
        this.#parsed.get(key) ??
        hideFreeText(
          readIssue(redactAndCut(issue), source.name),
          patternsOf(redact),
        );
      if (paths.has(record.path))
        throw new Error(`Its result has ${record.path} twice.`);
      paths.add(record.path);
      parsed.set(key, record);
    }
    this.#parsed = parsed;
    return [...parsed.values()];
  }
}
