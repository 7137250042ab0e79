import {
  createPatternRedactor,
  createRedactor,
  hideFreeText,
  memoize,
  redactError,
  type Redactor,
} from 'api-readiness-engine';

export interface TextRules {
  /** For text that people wrote, where a weak password may be only an example. */
  prose: Redactor;
  /** For messages from an estate or a Git host. */
  observed: Redactor;
}

export function textRules(patterns: readonly string[]): TextRules {
  const redact = createRedactor(patterns);
  return {
    prose: memoize(redact),
    observed: memoize(text => redactError(text, redact)),
  };
}

/** Hides free text on its way into the database, and on its way out for as long as the purge has not finished. */
export class Hiding {
  #all?: TextRules;
  #patterns?: Redactor;
  #isPurged = false;

  /** Nothing is hidden before this is called. */
  use(patterns: readonly string[]): void {
    this.#all = textRules(patterns);
    this.#patterns =
      patterns.length > 0
        ? memoize(createPatternRedactor(patterns))
        : undefined;
  }

  /** Records whether the purge has applied these rules to all stored text. */
  notePurged(isPurged: boolean): void {
    this.#isPurged = isPurged;
  }

  /** The rules to apply on every read, until the purge has finished. */
  get pending(): TextRules | undefined {
    return this.#isPurged ? undefined : this.#all;
  }

  /** For any value that was read from a table. */
  onRead<T>(value: T): T {
    const { pending } = this;
    return pending ? hideFreeText(value, pending.observed) : value;
  }

  /** For any value that is about to be stored, and has been through the built-in rules. */
  onWrite<T>(value: T, type: keyof TextRules = 'observed'): T {
    const redact = this.pending?.[type] ?? this.#patterns;
    return redact ? hideFreeText(value, redact) : value;
  }
}
