import { unique } from '../../util/json/values';
import { memoize } from '../../util/runtime/memoize';
import { keyOf, wordsOf } from '../links/words';
import { MET_BY, SYNONYMS } from './vocabulary';

/** Longer runs are hashes and encoded data. */
const MAX_WORD_LENGTH = 64;

/** Runs of letters and digits, without their accents. */
export const chunksOf = (text: string): string[] =>
  (
    text
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).filter(chunk => chunk.length <= MAX_WORD_LENGTH);

/** The singular. "aws" and "dns" are not plurals. */
export const stemOf = (word: string): string =>
  word.length > 3 ? keyOf([word]) : word;

/** `MongoDBCluster` is itself, mongo, db, cluster, mongodb and dbcluster. */
const termsOfChunk = memoize(chunk => {
  const words = /^\w+$/.test(chunk) ? wordsOf(chunk) : [];
  const pairs = words.slice(1).map((word, index) => words[index] + word);
  return [chunk.toLowerCase(), ...words, ...pairs].map(stemOf);
});

/** Each term once: saying a word often does not make an API a better answer. */
export const termsOf = (text: string): string[] =>
  unique(unique(chunksOf(text)).flatMap(termsOfChunk));

const stemsIn = (row: string) => row.split(' ').map(stemOf);

const SAME = new Map(
  SYNONYMS.map(stemsIn).flatMap(row => row.map(term => [term, row] as const)),
);
const NARROWER = new Map(
  Object.entries(MET_BY).map(([need, row]) => [stemOf(need), stemsIn(row)]),
);

const sameAs = (term: string) => SAME.get(term) ?? [term];

export const synonymsOf = (term: string): string[] =>
  sameAs(term).filter(other => other !== term);

/** The terms for what meets a need. */
export const answersTo = (term: string): string[] =>
  unique(
    sameAs(term)
      .flatMap(need => NARROWER.get(need) ?? [])
      .flatMap(sameAs),
  );
