import {
  createPatternRedactor,
  fingerprint,
  MARK,
  memoize,
  type Redactor,
} from 'api-readiness-engine';

/** Names a pattern in the log and the config, because the pattern may be the secret itself. */
export const patternId = (pattern: string): string =>
  `p${fingerprint(pattern).slice(0, 7)}`;

interface Amount {
  rows: number;
  characters: number;
}

/** How much free text one table has, and how much each pattern would redact, by the pattern's id. */
export interface Tally extends Amount {
  taken: Record<string, Amount>;
}

export const emptyTally = (): Tally => ({ rows: 0, characters: 0, taken: {} });

/** Whether a pattern redacts too much to be matching only a secret, which is in few rows and is short. */
export const isMuch = (taken: Amount, all: Amount): boolean =>
  taken.rows > Math.max(3, all.rows / 10) ||
  taken.characters > all.characters / 5;

const sizeOf = (text: string) => text.replaceAll(MARK, '').length;

/** Measures what each pattern would redact, without changing anything. */
export class PatternSurvey {
  readonly #takenFrom: [id: string, count: (text: string) => number][];

  constructor(patterns: readonly string[]) {
    this.#takenFrom = patterns.map(pattern => {
      const hide = createPatternRedactor([pattern]);
      return [
        patternId(pattern),
        memoize(text => sizeOf(text) - sizeOf(hide(text))),
      ];
    });
  }

  /** Adds one row to the tally. Call the returned function with each of the row's texts. */
  addRow(tally: Tally): Redactor {
    const counted = new Set<string>();
    tally.rows += 1;
    return text => {
      tally.characters += sizeOf(text);
      for (const [id, count] of this.#takenFrom) {
        const characters = count(text);
        if (characters === 0) continue;
        const taken = (tally.taken[id] ??= { rows: 0, characters: 0 });
        taken.characters += characters;
        if (!counted.has(id)) taken.rows += 1;
        counted.add(id);
      }
      return text;
    };
  }
}
