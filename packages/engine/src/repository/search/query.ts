import type { SearchOptions } from 'minisearch';
import { uniqueBy } from '../../util/json/values';
import type { Hit } from './PassageIndex';
import { answersTo, chunksOf, stemOf, synonymsOf } from './terms';
import { STOP_WORDS } from './vocabulary';

/** Enough for a pasted error. Each word costs several look-ups. */
const MAX_WORDS = 24;

type Find = (term: string, options?: SearchOptions) => Hit[];

export interface Word {
  text: string;
  /** It and each neighbour as one word, since "back up" is "backup". */
  compounds: string[];
}

export interface Query {
  words: Word[];
  /** What is quoted or hyphenated, such as `"git sync"` or `PLAT-31`, as `runTogether` gives it. */
  phrases: string[];
}

/** The same for "Git Sync", `git-sync` and `GitSync`. */
export const runTogether = (text: string): string =>
  chunksOf(text).join('').toLowerCase();

export function parseQuery(query: string): Query {
  const all = chunksOf(query.toLowerCase());
  const words = all.map((text, index) => ({
    text,
    compounds: [
      index > 0 ? all[index - 1] + text : [],
      index + 1 < all.length ? text + all[index + 1] : [],
    ].flat(),
  }));
  const telling = words.filter(({ text }) => !STOP_WORDS.has(text));
  return {
    words: uniqueBy(telling.length > 0 ? telling : words, w => w.text).slice(
      0,
      MAX_WORDS,
    ),
    phrases: (query.match(/["“][^"“”]+["”]|\S+/g) ?? [])
      .filter(part => chunksOf(part).length > 1)
      .slice(0, MAX_WORDS)
      .map(runTogether),
  };
}

const scaled = (hits: Hit[], factor: number) =>
  hits.map(hit => ({ ...hit, score: hit.score * factor }));

/** The passages that have a word, or another word for it. */
export function hitsOf({ text, compounds }: Word, find: Find): Hit[] {
  const related = (term: string) => [
    ...synonymsOf(term).flatMap(other => scaled(find(other), 0.8)),
    ...answersTo(term).flatMap(other => scaled(find(other), 0.55)),
  ];
  const stem = stemOf(text);
  // "app" is a word of its own, and not the start of "applied".
  const isWhole =
    text.length < 4 && (/^\d+$/.test(text) || find(text).length > 0);
  const hits = [
    ...find(text, { prefix: !isWhole }),
    ...(stem === text ? [] : find(stem)),
    ...related(stem),
    ...compounds.map(stemOf).flatMap(term => [...find(term), ...related(term)]),
  ];
  if (hits.length > 0 || text.length < 4 || /\d/.test(text)) return hits;

  // Only a word that is nowhere is taken for a typo. Two swapped letters are one slip, but two edits.
  const swapped = [...stem.slice(1)].flatMap((letter, index) =>
    find(stem.slice(0, index) + letter + stem[index] + stem.slice(index + 2)),
  );
  const near = [
    ...scaled(swapped, 0.6),
    ...find(stem, { fuzzy: text.length < 8 ? 1 : 2 }),
  ];
  const [likeliest] = near.toSorted((a, b) => b.score - a.score);
  return likeliest
    ? [...near, ...scaled(related(likeliest.terms[0]), 0.6)]
    : [];
}
