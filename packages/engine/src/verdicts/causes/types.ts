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

/** A string may name the groups of the rule's pattern as `{name}`. */
export type Wording = string | ((facts: Facts) => string);

/** A cause and its remedy without any name from the error. Anyone may read them. */
export interface General {
  summary: string;
  action: string;
}

export interface Advice {
  /** The `causeId`. A denial has none, and is known by its authority. */
  id?: string;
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
  /** Also used if the error lacks a group that the wording names. By default, the authority's. */
  general?: General;
  /** The groups that tell one fix from another. By default, all that the wording names. */
  key?: string;
  /** Each instance needs a fix of its own, however alike the errors are. */
  isPerInstance?: boolean;
  /** The authority `none` only means that none was found, so RBAC is not ruled out. */
  isInconclusive?: boolean;
  /** The fix is in the API's own Composition, however alike another API's errors are. */
  isPerApi?: boolean;
  /** A catch-all, tried after the specific rules of every family. */
  isWeak?: boolean;
}

/** One kind of message, and how its advice differs from its family's. */
export interface Rule extends Partial<Advice> {
  /** One of these must match. */
  signs: RegExp[];
  /** This must match too. */
  context?: RegExp;

  /** For a failure: the authorities whose denials it can be mistaken for. */
  overrules?: readonly Authority[];
  /** It only sharpens the denial that it overrules, whose facts and other advice stay. */
  keepsDiagnosis?: boolean;
}

/** The rules for one authority's messages, with the advice that they share. */
export interface Family extends Advice {
  /** The first that matches wins. */
  rules: Rule[];
  /** Patterns for more facts, applied once a rule has matched. The first value found for a fact stays. */
  details?: RegExp[];
  complete?: (facts: Facts, text: string) => Facts;
}

/** Why an error happened, and who can remove the cause. */
export interface RecognisedCause extends General {
  id: string;
  /** Absent if the error does not show who has to act. */
  actor?: Actor;
  /** The same for errors that one fix would end, whichever instance they are about. */
  key: string;
  /** Each instance needs a fix of its own, even where the keys are equal. */
  isPerInstance?: boolean;
  isPerApi?: boolean;
  general: General;
}
