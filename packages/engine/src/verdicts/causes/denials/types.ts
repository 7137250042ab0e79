import type {
  Actor,
  Authority,
  Diagnosis,
} from 'backstage-plugin-api-readiness-common/internal';

export type Explanation = Omit<Diagnosis, 'note'>;
export type Command = Diagnosis['commands'][number];
export type Escalation = NonNullable<Diagnosis['escalate']>;

/** The facts that are fields of the answer. The others only shape the advice. */
export const REPORTED_FACTS = [
  'identity',
  'verb',
  'resource',
  'subresource',
  'apiGroup',
  'name',
  'namespace',
  'action',
  'target',
  'scope',
  'requestId',
] as const;

/** What a message gives. Patterns fill these in through groups of the same names. */
export type Facts = Partial<
  Record<
    | (typeof REPORTED_FACTS)[number]
    | 'reason'
    | 'policy'
    | 'subject'
    | 'host'
    | 'port'
    | 'kind'
    | 'container'
    | 'qualifiedResource'
    | 'clusterWide'
    | 'informer'
    | 'composing'
    | 'missingRule',
    string
  >
>;

export type Wording = string | ((facts: Facts) => string);

export interface Advice {
  authority: Authority;
  /** Only where the message leaves no doubt of who has to act. */
  actor?: Actor;
  summary: Wording;
  cause?: Wording;
  /** Shown only without a `cause`. */
  likelyCauses?: string[];
  commands?: (facts: Facts) => (Command | undefined)[];
  fix: Wording;
  fixManifest?: (facts: Facts) => string | undefined;
  escalate?: Escalation | ((facts: Facts) => Escalation);
  rollback: string;
}

/** One kind of message, and how its advice differs from its family's. */
export interface Rule extends Partial<Advice> {
  /** One of these must match. */
  signs: RegExp[];
  /** This must match too. */
  context?: RegExp;
  /** A catch-all, tried after the specific rules of every family. */
  isWeak?: boolean;
}

export interface Family extends Advice {
  /** The first that matches wins. */
  rules: Rule[];
  /** Patterns for more facts, applied once a rule has matched. The first value found for a fact stays. */
  details?: RegExp[];
  complete?: (facts: Facts, text: string) => Facts;
}
