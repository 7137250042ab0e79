// Scores how strongly a text describes each API, without naming its kind.
import { listOf } from '../../util/strings/phrases';
import { headOf, type ApiTerms, type Term, type Vocabulary } from './terms';
import { isApiNoun, isEveryday, keyOf } from './words';

/** The minimum scores for "mentions the API" and "is about the API". */
const MENTIONS = 3;
const IS_ABOUT = 5;
/** A long text holds more terms by chance, so its body needs a higher score. */
const IS_ABOUT_IF_LONG = 10;
const LONG_TEXT = 6000;
const TITLE_BONUS = 3;

const TOKEN = /[A-Za-z]\w*(?:\.[A-Za-z]\w*)*/g;
const NOT_PROSE =
  /^ {0,3}(```|~~~)[^]*?(?:^ {0,3}\1|$(?![^]))|https?:\/\/\S+/gm;
const JOINER = /^(?:-|[ \t]*\n?[ \t]*)$/;
const RESOURCE_NOUN = /^`? (?:MR|(?:managed|composed) resource)s?\b/;
const DEFINITE = /\b(?:the|this|our|its|existing|each|every)\s+$/i;
const DENIED =
  /\b(?:not|no|nothing|never|cannot|unlike|rather than|instead of)\b[^.,;:]*$/i;

interface Hit {
  term: Term;
  /** As it is written. */
  text: string;
  end: number;
  weight: number;
}

export interface Description {
  api: string;
  score: number;
  isAbout: boolean;
  inTitle: boolean;
  reason: string;
}

/** "The stack request" is the API. "A stack" is any stack, and "not a stack request" is something else. */
function weighPhrase(
  term: Term,
  text: string,
  before: string,
  isCalledApi: boolean,
): number {
  if (term.type === 'fieldWords') return term.weight;
  const isSpeltAsName = !!term.isWhole && text.includes('-');
  const weight = term.weight + (isCalledApi ? 2 : 0) + Number(isSpeltAsName);
  if (DEFINITE.test(before)) return weight + 1;
  // "A storage API" may be anyone's API.
  const isVague = term.type === 'head' && /\bAPIs?$/i.test(text);
  return isVague || DENIED.test(before) ? weight - 2 : weight;
}

const SAYINGS: Record<Term['type'], (text: string) => string> = {
  name: text => `“${text}”`,
  head: text => `“${text}”`,
  topic: text => `“${text}” (from this API's description)`,
  fieldWords: text => `“${text}” (a field of this API)`,
  field: text => `\`${text}\` (a field that only this API has)`,
  composed: text => `\`${text}\` (a kind that only this API composes)`,
  composedField: text =>
    `\`${text}\` (named after a kind that only this API composes)`,
};

/** Finds the APIs' terms in texts, at a cost that does not grow with the number of APIs. */
export class Describer {
  readonly #phrases: Map<string, Term>;
  readonly #identifiers: Map<string, Term>;
  /** Every prefix of a phrase's key, so that most words are skipped after one lookup. */
  readonly #starts = new Set<string>();
  readonly #heads: Map<string, string>;

  constructor(apis: ApiTerms[], { phrases, identifiers }: Vocabulary) {
    this.#phrases = phrases;
    this.#identifiers = identifiers;
    this.#heads = new Map(
      apis.map(({ id, kind }) => [id, keyOf([headOf(kind)])]),
    );
    for (const key of phrases.keys())
      for (let length = 1; length < key.length; length++)
        this.#starts.add(key.slice(0, length));
  }

  #identifierAt(
    text: string,
    { 0: token, index }: RegExpExecArray,
  ): Hit | undefined {
    const steps = token.split('.');
    const end = index + token.length;
    const composed = [steps[0], steps[0].replace(/ies$/, 'y').replace(/s$/, '')]
      .map(kind => this.#identifiers.get(kind))
      .find(found => found?.type === 'composed');
    const term =
      this.#identifiers.get(token) ??
      composed ??
      (steps.length > 1
        ? (this.#identifiers.get(steps.slice(0, 2).join('.')) ??
          this.#identifiers.get(steps[steps.length - 1]))
        : undefined);
    if (!term) return undefined;
    const isCode = text[index - 1] === '`';
    // A kind that is one common word counts fully only with its group, one of its fields, or a noun such as "MR".
    const isCalledKind =
      /^\w+\.(?:spec|status|\w+\.\w+)\b/.test(token) ||
      RESOURCE_NOUN.test(text.slice(end, end + 24));
    const weight = term.weight || (isCalledKind ? IS_ABOUT : 0);
    if (weight === 0 && !isCode) return undefined;
    return { term, text: token, end, weight: weight + Number(isCode) };
  }

  /** The longest phrase that starts at a token. */
  #phraseAt(
    text: string,
    tokens: RegExpExecArray[],
    first: number,
  ): Hit | undefined {
    const endOf = (place: number) =>
      tokens[place].index + tokens[place][0].length;
    const wordAfter = (place: number) =>
      tokens[place + 1] &&
      JOINER.test(text.slice(endOf(place), tokens[place + 1].index))
        ? tokens[place + 1][0].toLowerCase()
        : '';
    const start = tokens[first].index;
    let hit: Hit | undefined;
    let joined = tokens[first][0].toLowerCase();
    for (let last = first; ; last++) {
      const key = keyOf([joined]);
      const term = this.#phrases.get(key);
      if (!term && !this.#starts.has(joined)) return hit;
      const next = wordAfter(last);
      const hasNoun =
        isApiNoun(keyOf([next])) &&
        !isEveryday(keyOf([key, next])) &&
        !isEveryday(keyOf([joined, next]));
      const isPhrase =
        term?.type !== 'head' &&
        (last > first || term?.isWhole) &&
        !isEveryday(key);
      if (term && (isPhrase || (hasNoun && term.type !== 'fieldWords'))) {
        const end = endOf(hasNoun ? last + 1 : last);
        const written = text.slice(start, end).replace(/\s+/g, ' ');
        const isCalledApi =
          hasNoun || isApiNoun(keyOf([tokens[last][0].toLowerCase()]));
        const before = text.slice(Math.max(0, start - 60), start);
        hit = {
          term,
          text: written,
          end,
          weight: weighPhrase(term, written, before, isCalledApi),
        };
      }
      if (!next) return hit;
      joined += next;
    }
  }

  hitsIn(text: string): Hit[] {
    const tokens = [...text.matchAll(TOKEN)];
    const hits: Hit[] = [];
    tokens.forEach((token, place) => {
      if (token.index < (hits.at(-1)?.end ?? 0)) return;
      const hit =
        this.#identifierAt(text, token) ?? this.#phraseAt(text, tokens, place);
      if (hit) hits.push(hit);
    });
    return hits;
  }

  /** The APIs that a record describes, the likeliest first. */
  describe(title: string, body: string): Description[] {
    const prose = body.replace(NOT_PROSE, '.');
    const titleWords = title
      .toLowerCase()
      .split(/\W+/)
      .map(word => keyOf([word]));
    const hits = [
      ...this.hitsIn(title).map(hit => ({
        ...hit,
        weight: hit.weight + TITLE_BONUS,
        inTitle: true,
      })),
      ...this.hitsIn(prose).map(hit => ({ ...hit, inTitle: false })),
    ];
    return [...Map.groupBy(hits, ({ term }) => term.api)]
      .map(([api, found]): Description => {
        // Each term counts once, and a little more if it is repeated.
        const terms = [...Map.groupBy(found, ({ term }) => term).values()]
          .map(same => {
            const best = same.reduce((a, b) => (b.weight > a.weight ? b : a));
            return {
              ...best,
              weight:
                best.weight +
                Number(same.length > 1 && best.weight >= MENTIONS),
            };
          })
          .sort((a, b) => b.weight - a.weight);
        // Weak terms only support a strong one, however many there are.
        const strong = terms.filter(({ weight }) => weight >= MENTIONS);
        const support =
          Number(terms.length > strong.length) +
          Number(titleWords.includes(this.#heads.get(api) ?? ''));
        const score = strong.reduce((sum, { weight }) => sum + weight, support);
        const inTitle = strong.some(
          hit => hit.inTitle && hit.weight >= IS_ABOUT,
        );
        const said = strong
          .slice(0, 2)
          .map(({ term, text }) => SAYINGS[term.type](text));
        return {
          api,
          score,
          inTitle,
          isAbout:
            inTitle ||
            score >= (prose.length > LONG_TEXT ? IS_ABOUT_IF_LONG : IS_ABOUT),
          reason: `It says ${listOf(said)}.`,
        };
      })
      .filter(({ score }) => score >= MENTIONS)
      .sort(
        (a, b) => Number(b.inTitle) - Number(a.inTitle) || b.score - a.score,
      );
  }
}
