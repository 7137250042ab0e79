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
}
