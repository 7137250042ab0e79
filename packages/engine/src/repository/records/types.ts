import type { PlatformRecord } from 'backstage-plugin-api-readiness-common';

/** A decision written inside a task. */
export interface InlineDecision {
  date?: string;
  criterion?: number;
  amendment: boolean;
  summary: string;
  passage: string;
}

/** A sentence that calls something a vendor defect or a narrowing. */
export interface ProseClaim {
  type: 'defect' | 'narrowing';
  quote: string;
  passage: string;
}

/** A sentence that says not to use something, which may or may not be an API. */
export interface ProseCaution {
  text: string;
  verb: string;
  /** What is not to be used, and all that follows it. */
  object: string;
  /** The sentence before it, which "it" may refer to. */
  previous?: string;
}

/** A record as its file has it, before it is linked to any API. */
export interface ParsedRecord extends Omit<
  PlatformRecord,
  'apis' | 'relatedApis' | 'body'
> {
  body: string;
  references: string[];
  decisions: InlineDecision[];
  /** The clearest first. */
  claims: ProseClaim[];
  cautions?: ProseCaution[];
  /** A task's own type, such as bug or chore. */
  category?: string;
}
