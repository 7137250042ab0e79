import MiniSearch, { type SearchOptions } from 'minisearch';
import { WEIGHTS, type Passage } from './passages';
import { termsOf } from './terms';

export interface Hit {
  passage: Passage;
  score: number;
  /** The passage's terms that matched. */
  terms: string[];
}

/** Finds passages by their terms, scored by BM25 and by their place. */
export class PassageIndex {
  readonly #passages: Passage[] = [];
  readonly #index = new MiniSearch({
    fields: Object.keys(WEIGHTS),
    tokenize: termsOf,
    processTerm: term => term,
    searchOptions: {
      boost: WEIGHTS,
      tokenize: term => [term],
      weights: { prefix: 0.7, fuzzy: 0.6 },
    },
  });

  add(passages: Passage[]): this {
    for (const passage of passages) {
      const id = this.#passages.push(passage) - 1;
      this.#index.add({ id, [passage.place]: passage.lines.join('\n') });
    }
    return this;
  }

  find(term: string, options?: SearchOptions): Hit[] {
    return this.#index.search(term, options).map(({ id, score, terms }) => ({
      passage: this.#passages[id],
      score,
      terms,
    }));
  }
}
